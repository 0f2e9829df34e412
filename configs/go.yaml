# A 9x9 Go player in ten minutes on two cores. docs/configuration.md lists every key.
game: go
minutes: 10
network:
  kind: light
  blocks: 4
  channels: 32
  pooling: 2
selfplay:
  games: 160
  # Games are long, so more of them teach more than deeper searches do.
  sims: 16
  considered: 8
  opening_steps: 4
  explore: 0.005
  decided_share: 0.25
learner:
  batch_size: 256
  learning_rate: 0.006
  reuse: 1.5
  lambda: 0.93
evaluation:
  share: 0.03
  games: 100
  sims: 16
  baselines: [random]
  baseline_games: 10
