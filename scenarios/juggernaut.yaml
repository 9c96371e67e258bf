game: us-vs-it
name: Juggernaut
about: Too strong. It raises a shield, shoves tanks aside, and is across in three turns.
rules:
  robot:
    hp: 14
    max_actions: 6
    push: 2
    laser: [4, 4, 4, 4, 3, 3, 3]
    program:
      - free shield
      - laser if would_hit
      - move
      - fist if would_hit
      - move
      - move
sweep:
  rules.robot.hp: 2..14 by 2
