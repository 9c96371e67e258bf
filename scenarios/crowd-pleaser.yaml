extends: stomper
name: Crowd-pleaser
about: For `tuner tune`. Seeks a death on the brink, averaged over novice and casual players.
style: standard
games: 10000
sweep: {}
tune:
  vary:
    rules.robot.program: any
    rules.robot.hp: 8..16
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
  across: {skill: [novice, casual], style: [mixed]}
  budget: 4000000
