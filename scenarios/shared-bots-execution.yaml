# The designer thinks that it matters only when robots get in each other's way, so crowd them too.
game: shared-bots
name: Stepwise, or robot by robot?
about: Whether robots run a slot each in turn, or a whole program each.
games: 3000
show: [collisions, plans_kept, aborts, items_stashed]
sweep:
  rules.execution: [stepwise, robot_by_robot]
variants:
  default board:
  crowded: {rules.board: {width: 6, height: 6, blocked: 4}}
