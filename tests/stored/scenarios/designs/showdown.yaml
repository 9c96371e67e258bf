format: 1
game: us-vs-it-arena
name: Showdown
games: 10000
seed: 1
players:
- robot:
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
    knobs: {}
    taken_from: Stomper
- robot:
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
    knobs: {}
    taken_from: Sapper
- robot:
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
    taken_from: Dragon
- name: Rulebook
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
    knobs: {}
    taken_from: Rulebook robot
skill: casual
rules:
  board:
    width: 5
    height: 5
    blocked: []
    map: null
  max_turns: 60
  edge_turnaround: true
show: [win_1, win_2, win_3, win_4]
sweep:
  players.1.robot.hp: 8..24 by 4
