# The rules give these ten actions as an example, without triggers. The triggers are ours.
game: us-vs-it
name: Rulebook robot
about: The example program from the game's rules.
rules:
  robot:
    triggers:
      laser: tank_ahead
      fist: tank_adjacent
    program:
      - move
      - move
      - move
      - rotate attacker if damage_last_turn > 0 else rotate goal
      - laser
      - fist
      - rotate goal
      - laser
      - fist
      - fist
sweep:
  rules.robot.max_actions: 1..8
