format: 1
game: robotron
name: Robotron bonuses and terrain
games: 10000
seed: 1
players: 4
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
show: [win_1, snowball, turns, first_out_turn]
expect:
- timeout < 5%
variants:
  plain: ''
  roll bonuses:
    rules.board.bonuses:
    - at: [7, 7]
    - at: [8, 7]
    - at: [8, 8]
    - at: [7, 8]
  move bonuses:
    rules.board.bonuses:
    - at: [7, 7]
      kind: move
    - at: [8, 7]
      kind: move
    - at: [8, 8]
      kind: move
    - at: [7, 8]
      kind: move
  mountain:
    rules.board.map: |
      ..............
      ..............
      ..............
      .....XXXX.....
      ....XXXXXX....
      ...XXXXXXXX...
      ...XXXXXXXX...
      ...XXXXXXXX...
      ...XXXXXXXX...
      ....XXXXXX....
      .....XXXX.....
      ..............
      ..............
      ..............
  rivers:
    rules.board.map: |
      ......XX......
      ......XX......
      ......XX......
      ......XX......
      ......XX......
      ..............
      XXXXX....XXXXX
      XXXXX....XXXXX
      ..............
      ......XX......
      ......XX......
      ......XX......
      ......XX......
      ......XX......
  one near bonus:
    rules.board.bonuses:
    - at: [4, 4]
