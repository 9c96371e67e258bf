extends: stomper
name: Crowd-pleaser
about: For `tuner tune`. Seeks a death on the brink, averaged over novice and casual players.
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
  across: {skill: [novice, casual]}
  budget: 4000000
