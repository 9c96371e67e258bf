about: "Classic: walled rooms with lasers across their doors. Robots lock up and power down."
map: |
  .  .  .  .  .  .  .  .  .  .  .  .
  .  W  .  .  .  >> >> >> .  .  H  .
  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  X  .  .  .  .  X  .  .  .
  .  .  .  .  .  R  .  .  .  .  v  .
  .  ^  .  .  .  .  O  .  .  .  v  .
  .  ^  .  .  .  .  .  L  .  .  v  .
  .  ^  .  X  .  .  .  .  X  .  .  .
  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  .  W  .  .  .  .  .  .
  O  .  .  .  .  .  .  .  .  .  .  O
  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  .  .  .  .  .  .  .  .
flags: [[6, 6], [10, 2], [3, 3]]
starts:  # staggered, so that the first four seats win about equally often
  - {at: [4, 12], facing: north}
  - {at: [10, 13], facing: north}
  - {at: [8, 13], facing: north}
  - {at: [3, 13], facing: north}
  - {at: [9, 12], facing: north}
  - {at: [5, 13], facing: north}
  - {at: [7, 13], facing: north}
  - {at: [2, 12], facing: north}
walls:
  - {at: [5, 8], side: west}
  - {at: [8, 4], side: east}
  - {at: [9, 5], side: north}
  - {at: [4, 7], side: south}
  - {at: [3, 3], side: east}
  - {at: [10, 2], side: south}
lasers:
  - {at: [5, 8], facing: east}
  - {at: [8, 4], facing: west, beams: 2}
  - {at: [9, 5], facing: south}
  - {at: [4, 7], facing: north}
