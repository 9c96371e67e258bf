"""Paths to settings, and the values that a sweep, a search or a ladder gives them."""
