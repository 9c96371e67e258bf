game: us-vs-it
name: Duellist
about: Hunts from behind its shields until one tank is left, and then drops them for the duel.
show: [hollywood, brink, turns]
rules:
  robot:
    hp: 2
    max_actions: 10
    laser: [4, 4, 2, 4, 1, 3, 2]
    fist: |
      3 2 3
      4 . 4
      4 4 4
    program:
      - rotate nearest if tanks_alive > 1 and not facing_attacker
      - laser if tanks_alive > 1
      - move if tank_adjacent
      - move if damage_last_turn > 0
      - rotate goal
      - fist if tanks_alive > 1
      - shield if tanks_alive > 1 or row <= 6
      - shield if tanks_alive > 1 or row <= 5
      - shield if tanks_alive > 1 or row <= 5
      - move if row <= 7
sweep:
  skill: [novice, casual, expert]
