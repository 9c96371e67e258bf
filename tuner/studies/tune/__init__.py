"""`tune`: which settings give the outcome that I want?"""
