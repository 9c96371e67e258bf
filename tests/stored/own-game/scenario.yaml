format: 1
game: ./my_game.py
name: my_game
games: 10
seed: 1
players:
- bot: search
  barred: []
  head_start: 0
- bot: search
  barred: []
  head_start: 0
skill: novice
rules:
  goal: 20
fairness:
  head_start: [0, 4, 8]
sweep:
  rules.goal: [10, 20, 30]
tune:
  vary:
    players.2.head_start: 0..8
  target:
    win_1: '0.5'
  tolerance: 0.04
  budget: 5000
