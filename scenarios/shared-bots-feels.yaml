# The designer expects few robots with many slots to bring more struggle and correction, and
# many robots with few slots to be faster and more chaotic. Four players share robots exactly.
game: shared-bots
name: Three feels
about: The designer's three mixes of robots and slots. Do they feel as predicted?
games: 2000
players: 4
summary:
  corrections_per_100_cards: 100 * corrections / cards_played
  items_per_100_cards: 100 * items_stashed / cards_played
show: [items_stashed, items_per_100_cards, corrections_per_100_cards, plans_kept, lead_changes, collisions]
variants:
  normal (1 each, 4 slots): {rules.robots_per_player: 1, rules.slots: 4}
  struggle (1 for two, 6 slots): {rules.robots_per_player: 0.5, rules.slots: 6}
  chaos (2 each, 2 slots): {rules.robots_per_player: 2, rules.slots: 2}
  chaos (3 each, 1 slot): {rules.robots_per_player: 3, rules.slots: 1}
