# These robots were built to march at a goal line, not to hunt. On a large board they pass each
# other by until time runs out, so this one is small.
game: us-vs-it-arena
name: Showdown
about: Four of the bundled robots, unchanged, fight in a small arena until one is left.
players:
  - robot: stomper
  - robot: sapper
  - robot: dragon
  - {robot: rulebook, name: Rulebook}
rules:
  board: {width: 5, height: 5}
  max_turns: 60
show: [win_1, win_2, win_3, win_4]
sweep:
  players.1.robot.hp: 8..24 by 4
