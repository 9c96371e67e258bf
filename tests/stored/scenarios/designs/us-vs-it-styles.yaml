game: us-vs-it
sweep:
  style: [firing_line, chargers, flankers, blockers, wary, rabble, mixed]
  skill: [novice, 0.8]
