game: us-vs-it
name: Stomper
about: Strides for the city and swats whatever is in reach, but flinches when it is hit.
games: 4000
rules:
  robot:
    hp: 12
    max_actions: 3
    laser: [3, 3, 2, 2, 1, 1, 0]
    fist: |
      2 4 2
      2 . 2
      1 1 1
    program:
      - laser if would_hit
      - fist if would_hit
      - move
      - move if damage_last_turn == 0
sweep:
  rules.robot.hp: 6..20 by 2
  skill: [novice, casual, expert]
