game: roborally-2016
name: Family night
about: Six handicap levels for a family of unequal skill. Try `tuner handicaps` and `fairness`.
games: 1000
players:
  - {name: Eldest, skill: expert}
  - {name: Parent, skill: casual}
  - {name: Youngest, skill: novice}
rules:
  board: loading-dock
summary:
  gap: max(win_1, win_2, win_3) - min(win_1, win_2, win_3)
show: [win_1, win_2, win_3, gap]
fairness: {handicap: -2..3}
season: {games: 30, repeats: 200}
tune:
  vary:
    players.1.handicap: -2..3
    players.2.handicap: -2..3
    players.3.handicap: -2..3
  minimize: gap
  budget: 100000
