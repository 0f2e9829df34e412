# An Othello player in ten minutes on two cores. docs/configuration.md lists every key.
game: othello
minutes: 10
network:
  kind: dense
evaluation:
  games: 300
  baselines: [random, "alphabeta:depth=3"]
