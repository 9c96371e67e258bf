"""`explain`: which settings and steps matter, which do nothing, and how dramatic is a game?"""
