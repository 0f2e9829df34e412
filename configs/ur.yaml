# A strong player of Ur in ten minutes on two cores. docs/configuration.md lists every key.
game: ur
minutes: 10
network:
  kind: dense
evaluation:
  share: 0.02
  baselines: [random, "alphabeta:depth=2"]
