# For `tuner fairness`, which plays each style against each other one from both seats.
game: robotron
name: Robotron styles
about: Does one style beat all the others?
games: 2000
players: 2
fairness:
  style: [balanced, rush, bigs, merge, turtle]
