version: 1
game: "go:size=5"
seed: 1
minutes: 10
cpu_minutes: 0
generations: 2
network:
  kind: light
  blocks: 2
  channels: 4
  pooling: 2
selfplay:
  games: 2
  sims: 2
  considered: 8
  value_scale: 0.5
  opening_steps: 4
  opening_redraws: 0
  explore: 0.005
  decided_share: 0.25
  backend: auto
replay:
  window: 500000
learner:
  batch_size: 16
  learning_rate: 0.006
  weight_decay: 0.05
  reuse: 1.5
  value_weight: 1
  margin_weight: 4
  cell_weight: 3
  lambda: 0.93
  precision: auto
evaluation:
  share: 0.03
  games: 2
  sims: 16
  baselines: []
  baseline_games: 10
  openings: "random"
  suite: "shipped"
