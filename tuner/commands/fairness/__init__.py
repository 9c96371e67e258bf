"""`tuner fairness`: are the seats fair, and what is each handicap worth?"""
