game: roborally-classic
players: [{}, {damage: 6}, {lives: 1}, {skill: novice}]
sweep:
  skill: [0.45, expert]
variants:
  usual: {rules.lasers: pierce}
  other: {rules.lasers: first_robot, rules.floor_conflicts: stay, rules.flags_count: register_end, rules.archive_on: wrench_or_flag}
