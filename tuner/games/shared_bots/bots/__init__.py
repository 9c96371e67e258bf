"""Bots and scripts. They are handed the table and their own hand, and never the other cards."""
