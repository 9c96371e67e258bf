extends: roborally-2016
name: Three factory floors
about: For `tuner sweep`. Compares the bundled 2016 boards by length, closeness and fairness.
summary:
  seat_gap: max(win_1, win_2, win_3, win_4) - min(win_1, win_2, win_3, win_4)
metrics:
  reboots: deaths_1 + deaths_2 + deaths_3 + deaths_4
show: [turns, lead_changes, reboots, seat_gap]
sweep:
  rules.board: [loading-dock, sorting-line, foundry]
