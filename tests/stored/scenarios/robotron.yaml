format: 1
game: robotron
name: robotron
games: 10000
seed: 1
players: 3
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
