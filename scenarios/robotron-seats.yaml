# With `first_player: random`, what is left of a seat's advantage belongs to its corner.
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
