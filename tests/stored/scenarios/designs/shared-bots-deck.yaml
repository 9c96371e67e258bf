format: 1
game: shared-bots
name: Which deck?
games: 2000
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
    flush: 1
    abort: 1
show: [items_stashed, timeout, draw, aborts]
variants:
  default: ''
  short moves:
    rules.deck:
      move1: 12
      move2: 7
      move3: 3
      move4: 1
  long moves:
    rules.deck:
      move1: 4
      move2: 5
      move3: 7
      move4: 7
  fewer Pickups and Drops:
    rules.deck:
      move1: 9
      move2: 10
      move3: 7
      pickup: 12
      drop: 12
  more Pickups and Drops:
    rules.deck:
      move1: 5
      move2: 6
      move3: 5
      pickup: 32
      drop: 32
  one of each Firewall:
    rules.deck:
      firewall2: 1
      firewall3: 1
  twice the other specials:
    rules.deck:
      off_by_one: 2
      glitch: 2
      bug: 2
      shift: 2
      insert: 2
      dual_core: 2
      flush: 2
      abort: 2
  half the instructions:
    rules.deck:
      move1: 4
      move2: 4
      move3: 3
      move4: 1
      pickup: 11
      drop: 11
