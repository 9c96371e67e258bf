game: us-vs-it
name: Last Gasp
about: Plods while it is healthy, and runs for the last row as it weakens.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 7
    laser: [4, 4, 4, 0, 1, 3, 0]
    program:
      - move if row > 7 and damage_last_turn > 0
      - laser if blocked
      - move if hp <= 5 and row <= 7
      - move if hp <= 4 and row <= 7
      - move if hp <= 2 and row <= 7
      - laser if blocked
      - move if hp <= 2 and row <= 7
      - laser if nearest_tank <= 1
      - move if row <= 7
      - laser if damage_last_turn > 3
sweep:
  skill: [novice, casual, expert]
