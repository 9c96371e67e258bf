game: us-vs-it
name: All Comers, tuned 4
about: Design 4 of the four that `tuner tune all-comers` wrote.
style: mixed
show: [brink, last_row, turns]
rules:
  robot:
    hp: 12
    max_actions: 5
    laser: [3, 3, 2, 2, 1, 1, 0]
    fist:
    - [1, 4, 1]
    - [2, 0, 2]
    - [1, 0, 1]
    program:
    - move
    - move if hp <= 6
    - fist
    - move if hp <= 10
