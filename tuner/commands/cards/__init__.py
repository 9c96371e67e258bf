"""`tuner cards`: which cards or moves are too strong, or never worth taking?"""
