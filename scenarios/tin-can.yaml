game: us-vs-it
name: Tin Can
about: Too weak. It shuffles one square a turn, and stops to mend itself when it is hurt.
rules:
  robot:
    hp: 8
    max_actions: 2
    laser: [2, 1, 1]
    program:
      - repair if damage_last_turn > 0
      - laser if would_hit
      - move
sweep:
  players: 1..5
