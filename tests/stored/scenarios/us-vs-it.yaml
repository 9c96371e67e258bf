format: 1
game: us-vs-it
name: us-vs-it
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
    hp: 10
    start: null
    max_actions: 6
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
      explodes: age >= 2 or tank_on_mine
      hurts_robot: false
    explosion:
    - [1, 1, 1]
    - [1, 0, 1]
    - [1, 1, 1]
    weapons: {}
    triggers: {}
    program:
    - mine if nearest_tank <= 3
    - rotate left if chance(0.3) else rotate right if chance(0.4)
    - move
    - free rotate goal
    - fist if would_hit
    - move
    - move if damage_last_turn > 0
