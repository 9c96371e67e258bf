about: "2016: an express loop round the middle, with pushers at its corners. Riding it pays."
map: |
  .  .  .  .  .  .  .  .  .  .  .  .  .
  .  .  .  .  .  >> >> >> >> >> vv .  E
  .  .  .  E  .  ^^ .  .  .  .  vv .  .
  .  .  .  .  .  ^^ .  L  .  .  vv .  .
  .  .  .  >  >  ^^ .  .  O  .  vv .  .
  .  .  .  .  .  ^^ .  E  .  .  vv <  <
  .  .  .  .  .  ^^ .  .  R  .  vv .  .
  .  .  .  .  .  ^^ .  .  .  .  vv .  .
  .  .  .  E  .  ^^ << << << << << .  O
  .  .  .  .  .  .  .  .  .  .  .  .  .
flags: [[12, 4], [8, 8], [5, 2], [13, 8]]
starts:  # staggered, so that the first four seats win about equally often
  - {at: [3, 5], facing: east}
  - {at: [3, 4], facing: east}
  - {at: [2, 6], facing: east}
  - {at: [2, 2], facing: east}
  - {at: [2, 8], facing: east}
  - {at: [3, 7], facing: east}
antenna: {at: [1, 5], facing: east}
reboots: [{at: [10, 6], facing: north}]
plates: [{from: [1, 1], to: [3, 10]}, {from: [4, 1], to: [13, 10]}]
walls:
  - {at: [7, 3], side: west}
  - {at: [10, 3], side: east}
  - {at: [8, 1], side: north}
  - {at: [9, 10], side: south}
  - {at: [13, 4], side: east}
lasers: [{at: [7, 3], facing: east}]
pushers:
  - {at: [8, 1], facing: south, registers: [1, 3, 5]}
  - {at: [9, 10], facing: north, registers: [2, 4]}
