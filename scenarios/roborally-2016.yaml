game: roborally-2016
name: RoboRally, 2016 rules
about: Four players race over the loading dock. The sweep asks what the upgrade shop changes.
games: 4000
players: 4
rules:
  board: loading-dock
show: [turns, lead_changes, margin, upgrades_bought]
sweep:
  rules.upgrades: [none, basic]
