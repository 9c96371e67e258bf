game: us-vs-it
name: Bolter
about: Swats its way down the board, and bolts for the last row at 3 hit points.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 8
    laser: [4, 4, 4, 2, 3, 1, 0]
    fist: |
      4 4 3
      1 . 1
      1 1 1
    program:
      - move if row > 7 and damage_last_turn > 0
      - move if damage_last_turn > 1
      - laser if hp <= 3
      - move if hp <= 3 and row <= 7
      - move if hp <= 3 and row <= 7
      - move if hp <= 3 and row <= 7
      - move if hp <= 3 and row <= 7
      - laser if hp <= 3
      - move if row <= 7
      - fist if tanks_alive > 1
sweep:
  skill: [novice, casual, expert]
