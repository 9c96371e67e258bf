game: us-vs-it
name: Trigger-happy
about: Fires every turn, and runs at any tank in its path. It is at its best against novice and casual tanks.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 5
    max_actions: 5
    laser: [4, 3, 2, 2, 1, 1, 2]
    program:
      - move if row > 7 and damage_last_turn > 0
      - move if hp <= 4 and row <= 7
      - laser
      - move if range_ahead <= 3
      - move if hp <= 4 and row <= 7
      - laser if hp <= 4
      - move if row <= 7
      - move if range_ahead <= 4
sweep:
  skill: [novice, casual, expert]
