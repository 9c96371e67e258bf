# A dice war between the corners. `tuner sweep` on this file prices the big robot,
# `tuner fairness` shows whether the seats are even, and `tuner replay` shows a game.
game: robotron
name: My Robotron
games: 4000               # at each point of the sweep
skill: casual             # random, novice, casual, expert, or 0 to 1

players:                  # 2 to 4, in the corners clockwise from [1, 1]; two sit opposite
  - {name: Blue, style: bigs}       # balanced, rush, bigs, merge or turtle
  - {name: Green, style: merge}

rules:
  board:
    width: 14
    height: 14
    blocked: [[7, 8], [8, 7]]       # rivers and mountains; or draw a `map` of . and X
    bonuses:                        # the first robot to enter the square keeps it
      - {at: [7, 7], kind: roll}    # +1 to its die; `kind: move` is +1 to its speed
      - {at: [8, 8], kind: roll}
  chips: {small: 30, big: 10}       # a player cannot field more
  die: 6
  small_speed: 1
  big_speed: 3
  big_multiplier: 2       # of a big robot's roll in a fight
  big_wait_skips: launch  # what waiting for a big robot costs: that launch, or the whole turn
  moves: all              # every robot may move in a turn; or one
  hq_multiplier: 1        # of a headquarters' roll when it defends
  merge: true             # two adjacent small robots may become a big one
  white_hqs: true         # empty corners hold a headquarters that is free to take
  max_turns: 200          # then the game is a timeout

# Every combination of these is played.
sweep:
  rules.big_wait: 0..4    # turns skipped before a big launch; the rules say 3
