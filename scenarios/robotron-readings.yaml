# The published rules can be read in several ways. Each variant takes one other reading.
game: robotron
name: Robotron readings
about: How much does the game depend on how its rules are read?
games: 4000
players: 2
show: [turns, timeout, win_1, snowball]
variants:
  our readings:
  one robot moves: {rules.moves: one}
  waiting skips the turn: {rules.big_wait_skips: turn}
  quick merges: {rules.merge_wait: 0}
  headquarters roll double: {rules.hq_multiplier: 2}
  no white headquarters: {rules.white_hqs: false}
