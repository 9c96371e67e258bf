"""The rulebook, a chapter to a file. Bots and scripts both play through it."""
