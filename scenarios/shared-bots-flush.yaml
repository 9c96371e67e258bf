# With four Flushes in the deck rather than one, so that the kinds have room to differ.
game: shared-bots
name: Which Flush?
about: Whether a Flush clears one robot or all of them, and whether the slots open again.
games: 4000
rules:
  deck: {flush: 4}
show: [items_stashed, plans_kept, cards_played, flush_plays]
sweep:
  rules.flush.scope: [robot, board]
  rules.flush.slots: [reopen, noop]
