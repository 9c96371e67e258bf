extends: stomper
name: Showstopper
about: For `tuner tune`. Rewrites Stomper for a Hollywood ending.
sweep: {}
tune:
  maximize: hollywood
