game: us-vs-it
name: Minelayer
about: Strews mines as it walks. Once it is hurt, it shoots back and hurries on.
show: [brink, escaped, turns]
rules:
  robot:
    hp: 6
    max_actions: 8
    laser: [4, 4, 4, 2, 4, 1, 0]
    program:
      - move if row > 7 and damage_last_turn > 0
      - mine if not tank_adjacent and tanks_alive > 2
      - laser if hp <= 4 and facing_attacker
      - laser if hp <= 4 and facing_attacker
      - move if hp <= 4 and row <= 7
      - laser if hp <= 3
      - move if row <= 7
      - move if hp <= 4 and row <= 7
      - laser if hp <= 3
sweep:
  skill: [novice, casual, expert]
