format: 1
game: robotron
name: Robotron readings
games: 4000
seed: 1
players: 2
skill: casual
rules:
  board:
    width: null
    height: null
    blocked: []
    map: null
    bonuses: []
  chips:
    small: 30
    big: 10
  die: 6
  small_speed: 1
  big_speed: 3
  big_multiplier: 2
  big_wait: 3
  big_wait_skips: launch
  moves: all
  hq_multiplier: 1
  merge: true
  merge_wait: 1
  white_hqs: true
  first_player: 1
  max_turns: 200
  fixed_dice: []
show: [turns, timeout, win_1, snowball]
variants:
  our readings: ''
  one robot moves:
    rules.moves: one
  waiting skips the turn:
    rules.big_wait_skips: turn
  quick merges:
    rules.merge_wait: 0
  headquarters roll double:
    rules.hq_multiplier: 2
  no white headquarters:
    rules.white_hqs: 'false'
