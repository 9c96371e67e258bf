game: us-vs-it
name: Showstopper, tuned
about: Tuned for a Hollywood ending against standard tanks alone, so it holds for few others.
style: standard
rules:
  robot:
    hp: 12
    max_actions: 6
    laser: [3, 4, 2, 2, 4, 1, 0]
    fist:
    - [1, 4, 1]
    - [1, 0, 1]
    - [2, 1, 2]
    program:
    - fist
    - laser
    - move if hp <= 4 or hp > 10
    - move if damage_last_turn == 0
    - fist if hp <= 4
    - laser
