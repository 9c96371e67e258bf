game: us-vs-it
style: 40% standard + 30% blockers + 30% mixed
rules:
  tanks:
    reverse: true
    order: any
    weapons: {bomb: {damage: 3, range: 2}, rocket: {damage: 2, uses: 2, straight: true}}
  robot:
    hp: 24
    max_actions: 4
    repeat: true
    mine: {explodes: robot_range >= 3 or age >= 2}
    program:
      - Lock on to the tank that hit it (free)
      - laser target if target_range <= 2
      - Fist if a tank is behind or beside it
      - mine if mines < 1 and tank_damaged
      - rotate away if blocked else free face goal
      - move if one_of(d6, 1, 2, 3, 4)
sweep:
  skill: [novice, casual, expert]
