format: 1
game: us-vs-it
name: Rulebook robot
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
    max_actions: 4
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
    weapons: {}
    triggers:
      laser: tank_ahead
      fist: tank_adjacent
    program:
    - move
    - move
    - move
    - rotate attacker if damage_last_turn > 0 else rotate goal
    - laser
    - fist
    - rotate goal
    - laser
    - fist
    - fist
sweep:
  rules.robot.max_actions: 1..8
