# This scenario runs the Python in the file below.
game: ./smugglers.py
games: 1000
players: 2              # or a list of seats: [{}, {bot: greedy}]
skill: expert           # random, novice, casual, expert, or 0 to 1

sweep:                  # tuner sweep: how does the fee change the scores?
  rules.fee: [1, 3]
