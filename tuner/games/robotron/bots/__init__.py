"""The players. Nothing in the game is hidden, so they read the whole `War`, but never its dice."""
