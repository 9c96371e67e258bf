format: 1
game: shared-bots
name: Which Flush?
games: 4000
seed: 1
players:
- handicap: 0
- handicap: 0
- handicap: 0
skill: casual
rules:
  board:
    width: 10
    height: 10
    blocked: 10
    items: 10
    map: null
  zones: null
  robots_per_player: 1
  robots: null
  slots: 4
  starting_hand: 5
  rounds: 12
  fill: by_stage
  execution: stepwise
  empty_pickup_aborts: false
  empty_drop_aborts: false
  carry_limit: null
  square_limit: null
  passing: false
  flush:
    scope: robot
    slots: reopen
  insert: any
  deck:
    move1: 7
    move2: 8
    move3: 6
    move4: 2
    pickup: 22
    drop: 22
    firewall1: 1
    firewall2: 2
    firewall3: 3
    off_by_one: 1
    glitch: 1
    bug: 1
    shift: 1
    insert: 1
    dual_core: 1
    flush: 4
    abort: 1
show: [items_stashed, plans_kept, cards_played, flush_plays]
sweep:
  rules.flush.scope: [robot, board]
  rules.flush.slots: [reopen, noop]
