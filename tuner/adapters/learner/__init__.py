"""A bot that learns a game by playing itself. It knows a game only as numbers and named moves."""
