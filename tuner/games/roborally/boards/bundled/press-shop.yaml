about: "Classic: belts that feed crushers, and pushers beside the pits. Timing is everything."
map: |
  .  .  .  .  .  .  .  .  .  .  .  W
  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  v  <  <  .  .  >  >  v  .  .
  .  .  v  .  .  .  .  .  .  v  .  .
  .  .  v  .  O  .  .  O  .  v  .  .
  W  .  v  .  .  ^^ ^^ .  .  v  .  .
  .  .  .  .  .  ^^ ^^ .  .  .  .  .
  .  .  R  .  .  ^^ ^^ .  .  L  .  .
  .  .  .  .  .  .  .  .  .  .  .  H
  .  O  .  .  .  .  .  .  .  .  O  .
  .  .  .  .  .  W  .  .  .  .  .  .
  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  .  .  .  .  .  .  .  .
flags: [[6, 2], [11, 7], [4, 9]]
starts:  # staggered, so that the first four seats win about equally often
  - {at: [4, 13], facing: north}
  - {at: [8, 12], facing: north}
  - {at: [3, 13], facing: north}
  - {at: [5, 12], facing: north}
  - {at: [9, 13], facing: north}
  - {at: [7, 13], facing: north}
  - {at: [10, 12], facing: north}
  - {at: [6, 13], facing: north}
walls:
  - {at: [5, 4], side: north}
  - {at: [8, 4], side: north}
  - {at: [6, 1], side: north}
  - {at: [7, 1], side: north}
  - {at: [5, 10], side: west}
  - {at: [8, 10], side: east}
lasers: [{at: [5, 10], facing: east}]
pushers:
  - {at: [5, 4], facing: south, registers: [2, 4]}
  - {at: [8, 4], facing: south, registers: [1, 3, 5]}
crushers:
  - {at: [3, 5], registers: [2, 4]}
  - {at: [10, 5], registers: [1, 5]}
