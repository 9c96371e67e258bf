# The default deck is held to 150 cards, with at least one of every special.
game: shared-bots
name: Which deck?
about: The default deck against its neighbours.
games: 2000
show: [items_stashed, timeout, draw, aborts]
variants:
  default:
  short moves: {rules.deck: {move1: 12, move2: 7, move3: 3, move4: 1}}
  long moves: {rules.deck: {move1: 4, move2: 5, move3: 7, move4: 7}}
  fewer Pickups and Drops: {rules.deck: {move1: 9, move2: 10, move3: 7, pickup: 12, drop: 12}}
  more Pickups and Drops: {rules.deck: {move1: 5, move2: 6, move3: 5, pickup: 32, drop: 32}}
  one of each Firewall: {rules.deck: {firewall2: 1, firewall3: 1}}
  twice the other specials:
    rules.deck: {off_by_one: 2, glitch: 2, bug: 2, shift: 2, insert: 2, dual_core: 2, flush: 2, abort: 2}
  half the instructions:
    rules.deck: {move1: 4, move2: 4, move3: 3, move4: 1, pickup: 11, drop: 11}
