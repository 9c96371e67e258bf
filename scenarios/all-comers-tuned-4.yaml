game: us-vs-it
name: Last Gasp
about: Plods while it is healthy, runs for the last row as it weakens, and fights on there.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 10
    laser: [4, 3, 4, 2, 4, 1, 0]
    fist: |
      1 . 1
      . . .
      1 1 1
    program:
      - move if hp <= damage_last_turn
      - fist
      - move if hp <= 4 and row <= 7
      - laser if blocked
      - move if hp <= 3 and row <= 7
      - laser if blocked
      - move if row > 4 and row <= 7
      - move if row <= 7
      - laser if blocked
      - move if hp <= 3 and row <= 7
sweep:
  skill: [novice, casual, expert]
