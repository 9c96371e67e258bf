format: 1
game: ./orchard.py
name: orchard
games: 40
seed: 1
players:
- barred: []
- barred: []
skill: expert
rules:
  cards:
    penny:
      cost: 0
      coins: 1
      fruit: 0
      draw: 0
      pecks: 0
      start: 5
      stock: 0
    crab_apple:
      cost: 1
      coins: 0
      fruit: 1
      draw: 0
      pecks: 0
      start: 1
      stock: 8
    weed:
      cost: 0
      coins: 0
      fruit: 0
      draw: 0
      pecks: 0
      start: 2
      stock: 0
    stall:
      cost: 2
      coins: 2
      fruit: 0
      draw: 0
      pecks: 0
      start: 0
      stock: 8
    press:
      cost: 5
      coins: 3
      fruit: 1
      draw: 0
      pecks: 0
      start: 0
      stock: 6
    plum:
      cost: 3
      coins: 0
      fruit: 2
      draw: 0
      pecks: 0
      start: 0
      stock: 8
    pear:
      cost: 5
      coins: 0
      fruit: 3
      draw: 0
      pecks: 0
      start: 0
      stock: 6
    peach:
      cost: 7
      coins: 0
      fruit: 5
      draw: 0
      pecks: 0
      start: 0
      stock: 6
    ladder:
      cost: 4
      coins: 0
      fruit: 0
      draw: 2
      pecks: 0
      start: 0
      stock: 4
    beehive:
      cost: 4
      coins: 1
      fruit: 1
      draw: 1
      pecks: 0
      start: 0
      stock: 4
    magpie:
      cost: 4
      coins: 1
      fruit: 0
      draw: 0
      pecks: 1
      start: 0
      stock: 4
  goal: 60
  hand: 4
show: [bought_beehive, bought_plum, rounds, win_1]
bot: learner
sweep:
  rules.cards.beehive.cost: [3, 4, 6]
tune:
  vary:
    rules.cards.beehive.cost: 4..7
  target:
    bought_beehive: 1..3
  budget: 4000
