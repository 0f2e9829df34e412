version: 1
game: "go:size=5"
seed: 1
minutes: 10
cpu_minutes: 0
generations: 1
network:
  kind: light
  blocks: 1
  channels: 2
  pooling: 2
  activation: squared
  growth: 0
selfplay:
  games: 2
  sims: 2
  considered: 16
  value_scale: 0.3
  opening_steps: 9
  opening_redraws: 0
  explore: 0.012
  restarts: 0.5
  decided_share: 1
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
  lambda: 0.85
  precision: auto
evaluation:
  share: 0.1
  every: 0
  games: 2
  sims: 2
  baselines: ["random"]
  baseline_games: 2
  openings: "random"
  suite: "none"
checkpoints:
  keep: some
