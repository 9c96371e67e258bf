"""The robot's program: its syntax, its bytecode, its English, and how a search varies it."""
