format: 1
game: roborally-2016
name: RoboRally, 2016 rules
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
show: [turns, lead_changes, margin, upgrades_bought]
sweep:
  rules.upgrades: [none, basic]
