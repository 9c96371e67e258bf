game: us-vs-it
name: Sapper
about: Weaves at random, and leaves a trail of mines on a short fuse.
rules:
  robot:
    max_actions: 6
    mine:
      explodes: age >= 2 or tank_on_mine
    program:
      - mine if nearest_tank <= 3
      - rotate left if chance(0.3) else rotate right if chance(0.4)
      - move
      - free rotate goal
      - fist if would_hit
      - move
      - move if damage_last_turn > 0
sweep:
  rules.robot.hp: 4..14 by 2
variants:
  small board: {rules.board: {width: 6, height: 6}, players: 3}
  standard:
  large board: {rules.board: {width: 10, height: 10}, players: 5}
