# Robots that nobody owns. `tuner run` shows how this design plays, and `tuner sweep` varies it.
game: shared-bots
name: My shared bots
games: 2000                   # at each point of the sweep
players: 3                    # 2 to 6, or seats such as [{name: Ann, skill: expert}, {name: Bo}]
skill: casual

rules:
  # Counts are scattered afresh in each game. Give lists of [column, row] to fix them,
  # or a `map` of . and X, with * for an item.
  board: {width: 10, height: 10, blocked: 10, items: 10}
  robots_per_player: 1        # 0.5 is one robot for two players
  slots: 4                    # instructions that each robot runs in a round
  starting_hand: 5
  rounds: 12                  # then the most items wins
  fill: by_stage              # slot 1 of every robot, then slot 2; or any_slot
  execution: stepwise         # or robot_by_robot
  empty_pickup_aborts: false
  passing: false              # true: no NoOp bank, and players may pass
  flush: {scope: robot, slots: reopen}    # or scope: board, or slots: noop
  deck:                       # only what you change; 0 takes a card out
    glitch: 1
    abort: 1

# Every combination of these is played.
sweep:
  rules.slots: 2..6
