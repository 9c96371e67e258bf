# This scenario runs the Python in the file below.
game: ./lanterns.py
games: 1000
players: 2
skill: expert           # random, novice, casual, expert, or 0 to 1
bot: auto               # or learner, search, or the game's own: careful

sweep:                  # tuner sweep: how long a night can a table get through?
  rules.hours: [12, 20]
