game: us-vs-it
name: All Comers, tuned
about: Design 1 of the four that `tuner tune all-comers` wrote.
style: mixed
show: [brink, last_row, turns]
rules:
  robot:
    hp: 10
    max_actions: 8
    laser: [3, 3, 2, 0, 1, 1, 0]
    fist:
    - [2, 4, 2]
    - [0, 0, 0]
    - [1, 1, 1]
    program:
    - move if not tank_adjacent
    - move if hp <= 9
    - fist if tank_ahead else laser if hp > 6
    - move if hp <= 9
