# The designer first had both of these abort, then dropped the idea.
game: shared-bots
name: Should an empty pickup abort?
about: Whether a Pickup or a Drop that fails should end the program.
games: 4000
show: [items_stashed, aborts, plans_kept, timeout]
sweep:
  rules.empty_pickup_aborts: [false, true]
  rules.empty_drop_aborts: [false, true]
