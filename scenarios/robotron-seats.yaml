# For `tuner fairness`. With a random first player, what is left of an advantage is the corner's.
game: robotron
name: Robotron seats
about: Does the first seat win too often, and is the third player's corner fair?
games: 10000
show: [win_1, win_2, first_mover_wins, snowball]
expect:
  - timeout < 5%
sweep:
  players: 2..4
  rules.first_player: [1, random]
