# This scenario runs the Python in the file below, which reads its cards from cards.csv.
game: ./orchard.py
games: 1000
players: 2              # or a list of seats: [{}, {bot: gardener}, {barred: [prune *]}]
skill: expert           # random, novice, casual, expert, or 0 to 1
bot: auto               # or learner, search, or one of the game's own: spender, gardener
show: [bought_beehive, bought_plum, rounds, win_1]

sweep:                  # tuner sweep: at what price do players want a beehive?
  rules.cards.beehive.cost: [3, 4, 6]

tune:                   # tuner tune: which price leaves some beehives unsold?
  vary:
    rules.cards.beehive.cost: 4..7
  target: {bought_beehive: 1..3}
  budget: 4000
