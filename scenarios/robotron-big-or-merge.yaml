# The two differ only in how they come by big robots. Who starts is drawn for each game.
game: robotron
name: Big launch or merge?
about: Is a big robot worth three turns, when two small ones can merge?
games: 4000
players:
  - {name: Launcher, style: bigs}
  - {name: Merger, style: merge}
rules: {first_player: random}
show: [win_1, bigs_launched, merges, turns]
sweep:
  rules.big_wait: 1..5
  rules.merge_wait: 0..3
tune:
  vary:
    rules.big_wait: 1..5
    rules.merge_wait: 0..3
  target: {win_1: 0.5}
  tolerance: 0.05
  budget: 60000
