extends: stomper
name: All Comers
about: For `tuner tune`. Seeks four robots that die on the brink, and that play differently.
sweep: {}
tune:
  designs: 4
