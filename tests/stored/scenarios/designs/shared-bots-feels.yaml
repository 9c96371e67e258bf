format: 1
game: shared-bots
name: Three feels
games: 2000
seed: 1
players:
- handicap: 0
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
summary:
  corrections_per_100_cards: 100 * corrections / cards_played
  items_per_100_cards: 100 * items_stashed / cards_played
show: [items_stashed, items_per_100_cards, corrections_per_100_cards, plans_kept, lead_changes, collisions]
variants:
  normal (1 each, 4 slots):
    rules.robots_per_player: 1
    rules.slots: 4
  struggle (1 for two, 6 slots):
    rules.robots_per_player: '0.5'
    rules.slots: 6
  chaos (2 each, 2 slots):
    rules.robots_per_player: 2
    rules.slots: 2
  chaos (3 each, 1 slot):
    rules.robots_per_player: 3
    rules.slots: 1
