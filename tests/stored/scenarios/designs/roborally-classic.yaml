format: 1
game: roborally-classic
name: RoboRally, classic rules
games: 4000
seed: 1
players:
- damage: 0
- damage: 0
- damage: 0
- damage: 0
skill: casual
rules:
  board:
    map: |
      W  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  >  >  >  >  >  .  .  .  .
      .  .  .  .  .  .  .  .  .  .  .  .
      .  ^  .  .  O  .  .  R  .  .  vv .
      .  ^  .  .  .  .  .  .  .  .  vv .
      .  ^  .  .  .  H  .  .  .  .  vv .
      .  ^  .  L  .  .  .  .  O  .  vv .
      .  ^  .  .  .  .  .  .  .  .  vv .
      .  .  .  .  <  <  <  <  .  .  .  .
      .  .  W  .  .  .  .  .  .  .  .  W
      .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  .  .  .  .  .  .  .  .  .
      .  .  .  .  .  .  .  .  .  .  .  .
    flags:
    - [7, 3]
    - [10, 10]
    - [3, 5]
    starts:
    - at: [6, 13]
      facing: north
    - at: [7, 13]
      facing: north
    - at: [5, 13]
      facing: north
    - at: [8, 13]
      facing: north
    - at: [4, 13]
      facing: north
    - at: [9, 13]
      facing: north
    - at: [3, 13]
      facing: north
    - at: [10, 13]
      facing: north
    walls:
    - at: [4, 8]
      side: west
    - at: [7, 8]
      side: east
    - at: [9, 5]
      side: north
    - at: [3, 3]
      side: south
    - at: [10, 11]
      side: west
    lasers:
    - at: [4, 8]
      facing: east
      beams: 1
    pushers: []
    crushers: []
    straight: []
    antenna: null
    reboots: []
    plates: []
    about: 'Classic: an open floor with three flags and few hazards. A good first race.'
    taken_from: assembly-hall
  max_turns: 60
  distance: manhattan
  lasers: pierce
  floor_conflicts: priority
  flags_count: turn_end
  archive_on: wrench
  lives: 3
show: [turns, lead_changes, margin, power_downs]
sweep:
  skill: [novice, casual, expert]
