game: us-vs-it
name: Panicker
about: Walks until one more volley might finish it, and then blasts a path to the last row.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 9
    laser: [4, 3, 2, 4, 1, 4, 0]
    fist: |
      3 2 3
      2 . 2
      1 1 1
    program:
      - move if row > 7 and hp <= damage_last_turn
      - move if hp <= damage_last_turn + 2 and row <= 7
      - laser if blocked else move if hp <= damage_last_turn + 2 and row <= 7
      - laser if blocked else move if hp <= damage_last_turn + 2 and row <= 7
      - laser if blocked else move if damage_last_turn > 2 and row <= 7
      - move if hp <= damage_last_turn + 1 and row <= 7
      - laser if range_ahead <= 3
      - move if row <= 7
      - fist if tanks_alive > 2
      - laser if hp <= damage_last_turn + 2
sweep:
  skill: [novice, casual, expert]
