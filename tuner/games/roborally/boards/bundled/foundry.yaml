about: "2016: pits, gears and lasers round three flags. Crowded and rough."
map: |
  .  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  O  .  .  E  .  .  O  .  .
  .  .  .  .  .  .  R  .  .  .  .  .  .
  .  .  .  .  >  >  .  .  L  .  v  .  .
  .  .  .  .  .  .  .  O  .  .  v  .  E
  .  .  .  E  .  .  .  O  .  .  v  .  .
  .  .  .  .  >  >  .  .  R  .  .  .  .
  .  .  .  .  .  .  L  .  .  << << .  .
  .  .  .  .  O  .  .  E  .  .  O  .  .
  .  .  .  .  .  .  .  .  .  .  .  .  .
flags: [[12, 5], [6, 6], [12, 9]]
starts:  # staggered, so that the first four seats win about equally often
  - {at: [2, 6], facing: east}
  - {at: [1, 9], facing: east}
  - {at: [2, 2], facing: east}
  - {at: [1, 8], facing: east}
  - {at: [1, 3], facing: east}
  - {at: [1, 4], facing: east}
antenna: {at: [1, 5], facing: east}
reboots: [{at: [9, 1], facing: south}]
plates: [{from: [1, 1], to: [3, 10]}, {from: [4, 1], to: [13, 10]}]
walls:
  - {at: [10, 3], side: north}
  - {at: [10, 7], side: south}
  - {at: [7, 5], side: north}
  - {at: [7, 6], side: south}
  - {at: [12, 5], side: west}
lasers:
  - {at: [10, 3], facing: south}
  - {at: [7, 6], facing: north}
