"""`tuner season`: does the handicap system even out a group over many games?"""
