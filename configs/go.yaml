# A 9x9 Go player in ten minutes on two cores. docs/configuration.md lists every key.
game: go
minutes: 10
network:
  kind: depthwise
evaluation:
  games: 100
  sims: 16
  baselines: [random]
  baseline_games: 10
