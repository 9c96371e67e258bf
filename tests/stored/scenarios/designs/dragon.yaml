format: 1
game: us-vs-it
name: Dragon
games: 10000
seed: 1
players: 4
skill: casual
rules:
  board:
    width: null
    height: null
    blocked: []
    map: null
  max_turns: 40
  first: robot
  tanks:
    hp: 4
    actions: 2
    edges: [south]
    hit: d2
    range: null
    damaged_moves: 1
    repeat: true
    stun: false
  robot:
    hp: 14
    start: null
    max_actions: 3 if hp <= temper else 2
    push: null
    laser: [4, 3, 2, 1, 0, 0, 0]
    fist:
    - [1, 2, 1]
    - [1, 0, 1]
    - [0, 0, 0]
    mine:
      grid:
      - [2, 2, 2]
      - [2, 4, 2]
      - [2, 2, 2]
      explodes: tank_on_mine
      hurts_robot: false
    explosion:
    - [1, 1, 1]
    - [1, 0, 1]
    - [1, 1, 1]
    weapons:
      flame:
        grid:
        - [1, 2, 3, 2, 1]
        - [0, 2, 4, 2, 0]
        - [0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0]
        line: null
    triggers: {}
    program:
    - flame if would_hit
    - move
    - move if hp <= temper
    - flame if would_hit
knobs:
  temper: 5
metrics:
  cliffhanger: escaped and robot_hp <= 2
summary:
  lopsided: abs(died_early - escaped)
show: [last_row, cliffhanger, lopsided]
sweep:
  knobs.temper: 0..14 by 2
