"""`tuner tune`: which settings give the outcome I want?"""
