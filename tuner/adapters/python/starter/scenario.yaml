# This scenario runs the Python in the file below.
game: ./GAME.py
games: 400
players: 2              # or a list of seats: [{skill: expert}, {bot: hold_at_20, barred: [hold]}]
skill: casual           # random, novice, casual, expert, or 0 to 1
rules:
  goal: 20

sweep:                  # tuner sweep: how much is going first worth?
  rules.goal: [10, 20, 30]

fairness:               # tuner fairness: what is a head start worth?
  head_start: [0, 4, 8]

tune:                   # tuner tune: which head start makes it fair?
  vary:
    players.2.head_start: 0..8
  target: {win_1: 0.5}
  tolerance: 0.04
  budget: 5000
