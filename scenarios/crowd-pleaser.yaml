extends: stomper
name: Crowd-pleaser
about: For `tuner tune`. Seeks a death on the brink at a young class, where nobody is an expert.
sweep: {}
tune:
  across: {skill: [novice, casual]}
  budget: 3000000
