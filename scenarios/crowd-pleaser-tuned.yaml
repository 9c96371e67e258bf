game: us-vs-it
name: Slugger
about: Swings its fist every turn, and stumbles on faster with each hit that it takes.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 10
    laser: [4, 3, 2, 4, 1, 4, 0]
    fist: |
      2 4 2
      . . .
      1 1 1
    program:
      - move if hp <= damage_last_turn
      - fist
      - move if hp <= damage_last_turn + 1 and row <= 7
      - move if hp <= 3 and row <= 7
      - laser if blocked else move if hp <= 3 and row <= 7
      - move if hp <= 3 and row <= 7
      - laser if blocked
      - move if damage_last_turn > 0 and row <= 7
      - move if row <= 7
sweep:
  skill: [novice, casual, expert]
