"""Plays points over ranges of game numbers, and tallies them the same way on any machine."""
