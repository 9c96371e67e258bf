game: robotron
name: Robotron styles
about: Does one style beat all the others?
games: 2000
players: 2
sweep:
  players.1.style: [balanced, rush, bigs, merge, turtle]
  players.2.style: [balanced, rush, bigs, merge, turtle]
rules: {first_player: random}
