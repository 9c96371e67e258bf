"""`tuner calibrate`: which bot skill plays like my real table?"""
