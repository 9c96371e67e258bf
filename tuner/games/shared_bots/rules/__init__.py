"""The rules of Shared Bots. They know nothing of who chooses the moves."""
