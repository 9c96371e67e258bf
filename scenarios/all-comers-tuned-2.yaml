game: us-vs-it
name: All Comers, tuned 2
about: Design 2 of the four that `tuner tune all-comers` wrote.
style: mixed
show: [brink, last_row, turns]
rules:
  robot:
    hp: 15
    max_actions: 4
    laser: [3, 3, 2, 2, 1, 1, 0]
    fist:
    - [2, 4, 2]
    - [1, 0, 1]
    - [0, 0, 0]
    program:
    - rotate goal
    - fist
    - move if damage_last_turn > 0 else rotate home if hp <= 1
    - fist
    - move if range_ahead > 4
