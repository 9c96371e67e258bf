"""`tuner explain`: which settings and steps matter, and which do nothing?"""
