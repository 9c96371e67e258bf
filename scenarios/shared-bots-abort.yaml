# The designer wonders whether an Insert and a bogus instruction could do Abort's job.
# Each variant but the first adds four cards to a deck that has no Abort.
game: shared-bots
name: Does Abort earn its place?
about: Four Aborts against none, and against four of the cards that might stand in for them.
games: 3000
rules:
  deck: {abort: 0}
show: [items_stashed, aborts, plans_kept, lead_changes]
variants:
  no Abort:
  4 Aborts: {rules.deck.abort: 4}
  4 more Glitches: {rules.deck.glitch: 5}
  4 more Inserts: {rules.deck.insert: 5}
  4 more Inserts, and failures abort:
    {rules.deck.insert: 5, rules.empty_pickup_aborts: true, rules.empty_drop_aborts: true}
