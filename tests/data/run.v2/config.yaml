version: 1
game: "neutron"
seed: 1
minutes: 0.4
cpu_minutes: 0
generations: 1
network:
  kind: dense
  blocks: 0
  channels: 4
selfplay:
  games: 8
  sims: 16
  considered: 16
  value_scale: 0.5
  opening_steps: 8
  opening_redraws: 0
  explore: 0.02
  backend: auto
replay:
  window: 500000
learner:
  batch_size: 256
  learning_rate: 0.001
  weight_decay: 0.05
  reuse: 3
  value_weight: 1
  lambda: 0.85
  precision: auto
evaluation:
  share: 0.1
  games: 100
  sims: 32
  baselines: ["random"]
  baseline_games: 2
  openings: "doubt"
  suite: "none"
