format: 1
game: roborally-2016
name: Three factory floors
games: 4000
seed: 1
players:
- handicap: 0
  energy: 5
  upgrades: []
  deck: []
- handicap: 0
  energy: 5
  upgrades: []
  deck: []
- handicap: 0
  energy: 5
  upgrades: []
  deck: []
- handicap: 0
  energy: 5
  upgrades: []
  deck: []
skill: casual
rules:
  board:
    map: |
      .  .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  .  >  >  >  v  .  .  .  .  .
      .  .  .  .  .  E  .  v  .  O  .  .  .
      .  .  .  .  .  .  .  v  .  .  .  L  .
      .  .  .  .  R  .  .  >  >  >  .  .  E
      .  .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  .  .  O  .  .  E  .  .  .  .
      .  .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  E  .  << << << << << .  R  .
      .  .  .  .  .  .  .  .  .  .  .  .  .
    flags:
    - [12, 6]
    - [5, 8]
    - [10, 2]
    starts:
    - at: [3, 4]
      facing: east
    - at: [1, 8]
      facing: east
    - at: [3, 7]
      facing: east
    - at: [2, 9]
      facing: east
    - at: [2, 2]
      facing: east
    - at: [1, 6]
      facing: east
    walls:
    - at: [11, 8]
      side: south
    - at: [11, 6]
      side: north
    - at: [7, 8]
      side: east
    - at: [9, 2]
      side: west
    - at: [4, 4]
      side: east
    lasers:
    - at: [11, 8]
      facing: north
      beams: 1
    pushers: []
    crushers: []
    straight: []
    antenna:
      at: [1, 5]
      facing: east
    reboots:
    - at: [4, 1]
      facing: south
    plates:
    - from: [1, 1]
      to: [3, 10]
    - from: [4, 1]
      to: [13, 10]
    about: '2016: an open floor with two belts and three flags. A good first race.'
    taken_from: loading-dock
  max_turns: 60
  distance: manhattan
  upgrades: basic
  virus_gives: virus
  handicaps:
    '-2': [just_in_time]
    '-1': [swap_registers]
    0: []
    1: [keep_cards]
    2: [damage_points]
    3: [damage_points, spam_first]
  damage_points: per_hit
  recharge: true
metrics:
  reboots: deaths_1 + deaths_2 + deaths_3 + deaths_4
summary:
  seat_gap: max(win_1, win_2, win_3, win_4) - min(win_1, win_2, win_3, win_4)
show: [turns, lead_changes, reboots, seat_gap]
sweep:
  rules.board:
    loading-dock:
      about: '2016: an open floor with two belts and three flags. A good first race.'
      map: |
        .  .  .  .  .  .  .  .  .  .  .  .  .
        .  .  .  .  >  >  >  v  .  .  .  .  .
        .  .  .  .  .  E  .  v  .  O  .  .  .
        .  .  .  .  .  .  .  v  .  .  .  L  .
        .  .  .  .  R  .  .  >  >  >  .  .  E
        .  .  .  .  .  .  .  .  .  .  .  .  .
        .  .  .  .  .  O  .  .  E  .  .  .  .
        .  .  .  .  .  .  .  .  .  .  .  .  .
        .  .  .  E  .  << << << << << .  R  .
        .  .  .  .  .  .  .  .  .  .  .  .  .
      flags:
      - [12, 6]
      - [5, 8]
      - [10, 2]
      starts:
      - at: [3, 4]
        facing: east
      - at: [1, 8]
        facing: east
      - at: [3, 7]
        facing: east
      - at: [2, 9]
        facing: east
      - at: [2, 2]
        facing: east
      - at: [1, 6]
        facing: east
      antenna:
        at: [1, 5]
        facing: east
      reboots:
      - at: [4, 1]
        facing: south
      plates:
      - from: [1, 1]
        to: [3, 10]
      - from: [4, 1]
        to: [13, 10]
      walls:
      - at: [11, 8]
        side: south
      - at: [11, 6]
        side: north
      - at: [7, 8]
        side: east
      - at: [9, 2]
        side: west
      - at: [4, 4]
        side: east
      lasers:
      - at: [11, 8]
        facing: north
      taken_from: loading-dock
    sorting-line:
      about: '2016: an express loop round the middle, with pushers at its corners. Riding it pays.'
      map: |
        .  .  .  .  .  .  .  .  .  .  .  .  .
        .  .  .  .  .  >> >> >> >> >> vv .  E
        .  .  .  E  .  ^^ .  .  .  .  vv .  .
        .  .  .  .  .  ^^ .  L  .  .  vv .  .
        .  .  .  >  >  ^^ .  .  O  .  vv .  .
        .  .  .  .  .  ^^ .  E  .  .  vv <  <
        .  .  .  .  .  ^^ .  .  R  .  vv .  .
        .  .  .  .  .  ^^ .  .  .  .  vv .  .
        .  .  .  E  .  ^^ << << << << << .  O
        .  .  .  .  .  .  .  .  .  .  .  .  .
      flags:
      - [12, 4]
      - [8, 8]
      - [5, 2]
      - [13, 8]
      starts:
      - at: [3, 5]
        facing: east
      - at: [3, 4]
        facing: east
      - at: [2, 6]
        facing: east
      - at: [2, 2]
        facing: east
      - at: [2, 8]
        facing: east
      - at: [3, 7]
        facing: east
      antenna:
        at: [1, 5]
        facing: east
      reboots:
      - at: [10, 6]
        facing: north
      plates:
      - from: [1, 1]
        to: [3, 10]
      - from: [4, 1]
        to: [13, 10]
      walls:
      - at: [7, 3]
        side: west
      - at: [10, 3]
        side: east
      - at: [8, 1]
        side: north
      - at: [9, 10]
        side: south
      - at: [13, 4]
        side: east
      lasers:
      - at: [7, 3]
        facing: east
      pushers:
      - at: [8, 1]
        facing: south
        registers: [1, 3, 5]
      - at: [9, 10]
        facing: north
        registers: [2, 4]
      taken_from: sorting-line
    foundry:
      about: '2016: pits, gears and lasers round three flags. Crowded and rough.'
      map: |
        .  .  .  .  .  .  .  .  .  .  .  .  .
        .  .  .  .  O  .  .  E  .  .  O  .  .
        .  .  .  .  .  .  R  .  .  .  .  .  .
        .  .  .  .  >  >  .  .  L  .  v  .  .
        .  .  .  .  .  .  .  O  .  .  v  .  E
        .  .  .  E  .  .  .  O  .  .  v  .  .
        .  .  .  .  >  >  .  .  R  .  .  .  .
        .  .  .  .  .  .  L  .  .  << << .  .
        .  .  .  .  O  .  .  E  .  .  O  .  .
        .  .  .  .  .  .  .  .  .  .  .  .  .
      flags:
      - [12, 5]
      - [6, 6]
      - [12, 9]
      starts:
      - at: [2, 6]
        facing: east
      - at: [1, 9]
        facing: east
      - at: [2, 2]
        facing: east
      - at: [1, 8]
        facing: east
      - at: [1, 3]
        facing: east
      - at: [1, 4]
        facing: east
      antenna:
        at: [1, 5]
        facing: east
      reboots:
      - at: [9, 1]
        facing: south
      plates:
      - from: [1, 1]
        to: [3, 10]
      - from: [4, 1]
        to: [13, 10]
      walls:
      - at: [10, 3]
        side: north
      - at: [10, 7]
        side: south
      - at: [7, 5]
        side: north
      - at: [7, 6]
        side: south
      - at: [12, 5]
        side: west
      lasers:
      - at: [10, 3]
        facing: south
      - at: [7, 6]
        facing: north
      taken_from: foundry
