# An Othello player in ten minutes on two cores. docs/configuration.md lists every key.
game: othello
minutes: 10
network:
  kind: dense
  blocks: 3
  channels: 192
selfplay:
  games: 1024
  sims: 24
  opening_steps: 10
  explore: 0.01
replay:
  window: 1000000
learner:
  batch_size: 2048
  learning_rate: 0.007
  weight_decay: 0.1
  reuse: 2
evaluation:
  share: 0.03
  games: 300
  baselines: [random, "alphabeta:depth=3"]
