# A first draft of a course: it is short, and the first seat starts beside the express belt.
game: roborally-2016
name: A fair course
about: For `tuner tune`. Moves a draft's flags and starts until seats are fair and it lasts 6 to 7 turns.
games: 6000
players: 3
rules:
  board:
    map: |
      .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  >> >> >> >> >> .  .  .  .
      .  .  .  .  .  .  .  .  .  R  .  .
      .  .  .  .  E  .  O  .  .  .  v  .
      .  .  .  .  .  .  .  .  E  .  v  .
      .  .  .  .  L  .  .  O  .  .  v  .
      .  .  .  .  .  <  <  <  <  .  .  .
      .  .  .  .  .  .  .  .  .  .  .  E
    flags: [[11, 2], [9, 5], [5, 8]]
    starts:
      - {at: [3, 2], facing: east}
      - {at: [2, 5], facing: east}
      - {at: [2, 7], facing: east}
    antenna: {at: [1, 4], facing: east}
    walls: [{at: [6, 3], side: north}, {at: [6, 6], side: south}]
    lasers: [{at: [6, 3], facing: south}]
summary:
  seat_gap: max(win_1, win_2, win_3) - min(win_1, win_2, win_3)
show: [turns, seat_gap]
tune:
  vary:
    rules.board.flags: any
    rules.board.starts: any
  minimize: seat_gap
  require:
    - 6 <= turns <= 7
  budget: 200000
