format: 1
game: robotron
name: Big launch or merge?
games: 4000
seed: 1
players:
- name: Launcher
  style: bigs
- name: Merger
  style: merge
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
  first_player: random
  max_turns: 200
  fixed_dice: []
show: [win_1, bigs_launched, merges, turns]
sweep:
  rules.big_wait: 1..5
  rules.merge_wait: 0..3
