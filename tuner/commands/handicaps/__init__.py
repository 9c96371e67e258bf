"""`tuner handicaps`: who gets which handicap tonight?"""
