version: 1
game: "connect4"
seed: 1
minutes: 10
cpu_minutes: 0
generations: 1
network:
  kind: dense
  blocks: 4
  channels: 192
  pooling: 0
  activation: squared
  growth: 0
selfplay:
  games: 16
  sims: 4
  considered: 16
  value_scale: 0.3
  opening_steps: 15
  opening_redraws: 0
  explore: 0.034
  restarts: 0.5
  decided_share: 1
  backend: auto
replay:
  window: 1000000
learner:
  batch_size: 32
  learning_rate: 0.006
  weight_decay: 0.1
  reuse: 1
  value_weight: 1
  margin_weight: 4
  cell_weight: 3
  lambda: 0.8
  precision: auto
evaluation:
  share: 0.05
  every: 0
  games: 600
  sims: 2
  baselines: ["random"]
  baseline_games: 20
  openings: "random"
  suite: "none"
checkpoints:
  keep: some
