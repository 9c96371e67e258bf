format: 1
game: us-vs-it
name: Juggernaut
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
    max_actions: 6
    push: 2
    laser: [4, 4, 4, 4, 3, 3, 3]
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
    triggers: {}
    program:
    - free shield
    - laser if would_hit
    - move
    - fist if would_hit
    - move
    - move
sweep:
  rules.robot.hp: 2..14 by 2
