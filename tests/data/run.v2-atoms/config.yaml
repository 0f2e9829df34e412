version: 1
game: "atoms:max_turns=26"
seed: 1
minutes: 10
cpu_minutes: 0
generations: 1
network:
  kind: light
  blocks: 0
  channels: 2
  pooling: 0
  activation: relu
  growth: 0
selfplay:
  games: 2
  sims: 2
  considered: 16
  value_scale: 0.3
  opening_steps: 13
  opening_redraws: 0
  explore: 0.027
  restarts: 0.5
  decided_share: 1
  backend: auto
replay:
  window: 500000
learner:
  batch_size: 16
  learning_rate: 0.007
  weight_decay: 0.05
  reuse: 1.5
  value_weight: 1
  margin_weight: 4
  cell_weight: 3
  lambda: 0.8
  precision: auto
evaluation:
  share: 0.1
  games: 2
  sims: 2
  baselines: ["random"]
  baseline_games: 2
  openings: "random"
  suite: "none"
