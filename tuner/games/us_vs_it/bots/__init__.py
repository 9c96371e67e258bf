"""The tank players. docs/us-vs-it.md describes how each level plays."""
