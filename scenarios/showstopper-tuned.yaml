game: us-vs-it
name: Duellist
about: Hunts from behind its shields until one tank is left, and then drops them for the duel.
show: [hollywood, brink, turns]
rules:
  robot:
    hp: 2
    max_actions: 9
    laser: [3, 4, 4, 4, 1, 2, 2]
    fist: |
      4 2 4
      . . .
      4 2 4
    program:
      - rotate nearest if tanks_alive > 1
      - rotate nearest if tanks_alive > 1
      - move if hp <= damage_last_turn
      - laser if would_hit and tanks_alive > 1 else shield if tanks_alive > 1
      - rotate goal
      - move if row <= 7 or nearest_tank <= 1
      - shield if tanks_alive > 1 else move if row <= 7
      - shield if tanks_alive > 1 else move if row <= 7
      - shield if tanks_alive > 1
      - fist if would_hit and tanks_alive > 2 else shield if tanks_alive > 1
sweep:
  skill: [novice, casual, expert]
