"""The tank players. docs/games/us-vs-it.md describes how each level plays."""
