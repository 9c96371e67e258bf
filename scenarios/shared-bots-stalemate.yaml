# A delivery takes several cards, and any one card from a rival undoes it.
game: shared-bots
name: When does nobody score?
about: How more specials, or distant zones, bring the game to a standstill.
games: 600
show: [items_stashed, timeout, draw]
sweep:
  skill: [novice, casual, expert]
variants:
  default:
  three of each special:
    rules.deck: {off_by_one: 3, glitch: 3, bug: 3, shift: 3, insert: 3, dual_core: 3, flush: 3, abort: 3}
  zones in the corners:
    rules.zones:
      - [[1, 1], [2, 1], [1, 2], [2, 2]]
      - [[9, 1], [10, 1], [9, 2], [10, 2]]
      - [[9, 9], [10, 9], [9, 10], [10, 10]]
