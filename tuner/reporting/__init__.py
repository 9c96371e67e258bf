"""A stored result as sentences, charts, a page and terminal text. It plays nothing."""
