"""Files as people save them, read into text that remembers its place."""
