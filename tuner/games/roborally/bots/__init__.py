"""The players of both editions: tables of the board, and a search of the hand."""
