"""`tuner run`: how does this game go?"""
