extends: stomper
name: All Comers
about: For `tuner tune`. Seeks robots that die on the brink against a mixed table of tanks.
style: mixed
games: 10000
sweep: {}
tune:
  vary:
    rules.robot.program: any
    rules.robot.hp: 6..16
    rules.robot.max_actions: 2..8
    rules.robot.laser: 0..4
    rules.robot.fist: 0..4
  maximize: brink
  require:
    - turns >= 4
    - escaped >= 0.1    # the city must be in real danger
  every:               # at every style of tank
    - idle <= 0.1
    - staged <= 0.1
  designs: 4
  budget: 6000000
