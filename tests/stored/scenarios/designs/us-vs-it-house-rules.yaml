game: us-vs-it
rules:
  board: {blocked: [[3, 4], [6, 5]]}
  robot:
    push: 1
    mine: {explodes: tank_on_mine or age >= 2, hurts_robot: true}
    program: [shield if chance(0.3), mine if d6 > 3, laser if tank_ahead, rotate nearest if blocked else rotate goal, move, move]
players: [{}, {skill: expert}, {start: [2, 6], script: [[move, right], [shoot, shoot]]}, {script: [[shoot]]}]
sweep:
  skill: [0.15, 0.45, 0.8]
  rules.first: [robot, tanks]
variants:
  plain: {rules.tanks.actions: 2}
  three: {rules.tanks.actions: 3, rules.tanks.repeat: false, rules.tanks.stun: true}
  near: {rules.tanks.range: 3, rules.tanks.edges: [east, west], rules.tanks.hit: d3 - damaged}
  none: {rules.tanks.actions: 0}
