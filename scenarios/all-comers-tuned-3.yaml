game: us-vs-it
name: Bolter
about: Swats its way down the board, and bolts for the last row at 3 hit points.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 7
    laser: [4, 3, 2, 3, 1, 1, 0]
    fist: |
      4 2 4
      1 . 1
      1 1 1
    program:
      - move if hp <= damage_last_turn
      - laser if blocked else move if hp <= 3 and row <= 7
      - move if damage_last_turn > 0 and row <= 7
      - laser if blocked else move if hp <= 3 and row <= 7
      - laser if blocked else move if hp <= 3 and row <= 7
      - laser if range_ahead <= 3
      - move if hp <= 3 and row <= 7
      - fist
      - move if row <= 7
sweep:
  skill: [novice, casual, expert]
