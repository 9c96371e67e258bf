format: 1
game: roborally-2016
name: A fair course
games: 6000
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
skill: casual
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
    flags:
    - [11, 2]
    - [9, 5]
    - [5, 8]
    starts:
    - at: [3, 2]
      facing: east
    - at: [2, 5]
      facing: east
    - at: [2, 7]
      facing: east
    walls:
    - at: [6, 3]
      side: north
    - at: [6, 6]
      side: south
    lasers:
    - at: [6, 3]
      facing: south
      beams: 1
    pushers: []
    crushers: []
    straight: []
    antenna:
      at: [1, 4]
      facing: east
    reboots: []
    plates: []
    about: null
    taken_from: null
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
summary:
  seat_gap: max(win_1, win_2, win_3) - min(win_1, win_2, win_3)
show: [turns, seat_gap]
