game: us-vs-it
name: All Comers, tuned 3
about: Design 3 of the four that `tuner tune all-comers` wrote.
style: mixed
show: [brink, last_row, turns]
rules:
  robot:
    hp: 12
    max_actions: 4
    laser: [3, 3, 2, 2, 1, 1, 0]
    fist:
    - [1, 4, 1]
    - [3, 0, 3]
    - [1, 1, 1]
    program:
    - move
    - rotate nearest
    - fist
    - rotate goal
    - move if hp <= 10
