format: 1
game: us-vs-it
name: Stomper
games: 4000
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
    hp: 12
    start: null
    max_actions: 3
    push: null
    laser: [3, 3, 2, 2, 1, 1, 0]
    fist:
    - [2, 4, 2]
    - [2, 0, 2]
    - [1, 1, 1]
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
    triggers: {}
    program:
    - laser if would_hit
    - fist if would_hit
    - move
    - move if damage_last_turn == 0
sweep:
  rules.robot.hp: 6..20 by 2
  skill: [novice, casual, expert]
