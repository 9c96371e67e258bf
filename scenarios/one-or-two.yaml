# The rules say that a hit takes "1 or 2" hit points, and never say which.
extends: stomper
name: One or two hit points?
about: The three readings of what a hit does, on Stomper.
games: 20000
sweep:
  rules.tanks.hit:
    a coin: d2
    2 until damaged: 1 if damaged else 2
    always 1: 1
