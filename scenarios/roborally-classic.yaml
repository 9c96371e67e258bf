game: roborally-classic
name: RoboRally, classic rules
about: Four players race through the assembly hall, with priorities, locked registers and lives.
games: 4000
players: 4
rules:
  board: assembly-hall
show: [turns, lead_changes, margin, power_downs]
sweep:
  skill: [novice, casual, expert]
