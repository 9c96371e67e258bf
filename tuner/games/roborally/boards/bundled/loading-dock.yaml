about: "2016: an open floor with two belts and three flags. A good first race."
map: |
  .  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  >  >  >  v  .  .  .  .  .
  .  .  .  .  .  E  .  v  .  O  .  .  .
  .  .  .  .  .  .  .  v  .  .  .  L  .
  .  .  .  .  R  .  .  >  >  >  .  .  E
  .  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  .  O  .  .  E  .  .  .  .
  .  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  E  .  << << << << << .  R  .
  .  .  .  .  .  .  .  .  .  .  .  .  .
flags: [[12, 6], [5, 8], [10, 2]]
starts:  # staggered, so that the first four seats win about equally often
  - {at: [3, 4], facing: east}
  - {at: [1, 8], facing: east}
  - {at: [3, 7], facing: east}
  - {at: [2, 9], facing: east}
  - {at: [2, 2], facing: east}
  - {at: [1, 6], facing: east}
antenna: {at: [1, 5], facing: east}
reboots: [{at: [4, 1], facing: south}]
plates: [{from: [1, 1], to: [3, 10]}, {from: [4, 1], to: [13, 10]}]
walls:
  - {at: [11, 8], side: south}
  - {at: [11, 6], side: north}
  - {at: [7, 8], side: east}
  - {at: [9, 2], side: west}
  - {at: [4, 4], side: east}
lasers: [{at: [11, 8], facing: north}]
