game: roborally-2016
players: [{handicap: -2}, {handicap: -1}, {handicap: 1}, {handicap: 2}, {handicap: 3, upgrades: [recompile, spam_blocker, recharge]}]
sweep:
  skill: [0.15, casual, expert]
  rules.board: [loading-dock, foundry]
