game: us-vs-it
name: Dragon
about: Breathes fire, and gets an extra action once it is angry.
knobs:
  temper: 5             # it is angry at this many hit points or fewer
rules:
  robot:
    hp: 14
    max_actions: 3 if hp <= temper else 2
    weapons:
      flame:
        grid: |
          1 2 3 2 1
          . 2 4 2 .
          . . . . .
          . . . . .
          . . . . .
    program:
      - flame if would_hit
      - move
      - move if hp <= temper
      - flame if would_hit
metrics:
  cliffhanger: escaped and robot_hp <= 2
summary:
  lopsided: abs(died_early - escaped)
show: [last_row, cliffhanger, lopsided]
sweep:
  knobs.temper: 0..14 by 2
