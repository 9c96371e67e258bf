extends: stomper
name: Showstopper
about: For `tuner tune`. Rewrites Stomper for a Hollywood ending, and keeps its flinch.
style: standard
games: 10000
sweep: {}
tune:
  vary:
    rules.robot.program: {keep: [4]}
    rules.robot.max_actions: 2..8
    rules.robot.laser: 0..4
    rules.robot.fist: 0..4
  maximize: hollywood
  require:
    - turns >= 4
    - escaped >= 0.1    # the city must be in real danger
  every:               # at every style of tank
    - idle <= 0.1
    - staged <= 0.1
  across: {style: [mixed]}
  budget: 3000000
