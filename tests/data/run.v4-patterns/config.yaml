version: 1
game: "connect4:width=4,height=4"
seed: 1
minutes: 10
cpu_minutes: 0
generations: 1
network:
  kind: dense
  blocks: 0
  channels: 16
  pooling: 0
  activation: squared
  patterns: 1
  symmetric: true
  growth: 0
selfplay:
  games: 2
  sims: 2
  considered: 16
  value_scale: 0.3
  opening_steps: 22
  opening_redraws: 0
  explore: 0.075
  restarts: 0.5
  decided_share: 1
  backend: auto
replay:
  window: 2000000
learner:
  batch_size: 16
  learning_rate: 0.0079
  weight_decay: 0.1
  reuse: 2
  value_weight: 1
  margin_weight: 4
  cell_weight: 3
  lambda: 0.8
  precision: auto
evaluation:
  share: 0.05
  every: 0
  games: 2
  sims: 2
  baselines: ["random"]
  baseline_games: 2
  openings: "random"
  suite: "none"
checkpoints:
  keep: some
