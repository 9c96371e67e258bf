game: us-vs-it
name: Glass Cannon
about: Has only 4 hit points, so it strikes first, and hurries once it has thinned the tanks out.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 4
    max_actions: 6
    laser: [4, 4, 2, 4, 4, 1, 3]
    fist: |
      4 2 4
      2 . 2
      . 2 .
    program:
      - move if row > 7 and damage_last_turn > 0
      - laser if hp <= 2 and row <= 6
      - move if hp <= 2 and row <= 7
      - move if hp <= 3 and row <= 7
      - fist if row <= 6
      - laser if tanks_alive > 1
      - move if tanks_alive <= 2 and row <= 7
      - move if row <= 7
sweep:
  skill: [novice, casual, expert]
