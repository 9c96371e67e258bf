game: pig
rules:
  goal: 100   # the first to bank this many points wins
