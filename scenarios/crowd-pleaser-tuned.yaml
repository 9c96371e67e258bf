game: us-vs-it
name: Crowd-pleaser, tuned
about: Tuned for a death on the brink against novice and casual tanks of the standard style.
style: standard
rules:
  robot:
    hp: 8
    max_actions: 6
    laser: [4, 0, 2, 2, 1, 1, 0]
    fist:
    - [2, 4, 2]
    - [2, 0, 2]
    - [1, 1, 1]
    program:
    - laser if range_ahead <= 1
    - move if range_ahead > 3
    - move if damage_last_turn > 2
    - move if damage_last_turn == 0
    - laser if range_ahead <= 1
    - move if not tank_adjacent
    - laser
    - move if range_ahead > 5
sweep:
  skill: [novice, casual]
