game: us-vs-it
name: Hothead
about: Plods until it is hit, and then charges at whoever is in front of it.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 7
    max_actions: 10
    laser: [4, 4, 2, 4, 1, 3, 0]
    fist: |
      2 2 2
      . . .
      1 1 1
    program:
      - move if hp <= damage_last_turn
      - move if damage_last_turn > 0 and row <= 7
      - laser if blocked
      - move if facing_attacker
      - laser if blocked else move if hp <= 3 and row <= 7
      - fist if row <= 6
      - move if hp <= 3 and row <= 7
      - fist if row > 3
      - laser if blocked
      - move if row <= 7
sweep:
  skill: [novice, casual, expert]
