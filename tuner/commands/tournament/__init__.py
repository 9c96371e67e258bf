"""`tuner tournament`: who beats whom?"""
