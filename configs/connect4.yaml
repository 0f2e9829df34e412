# A strong Connect Four player in ten minutes on two cores. docs/configuration.md lists every key.
game: connect4
minutes: 10
network:
  kind: dense
  blocks: 3
  channels: 192
selfplay:
  games: 2048
  sims: 32
  value_scale: 0.2
  # Random steps show the network positions that good play avoids.
  opening_steps: 12
  explore: 0.04
learner:
  batch_size: 1024
  lambda: 0.8
evaluation:
  games: 600
  baselines: [random, greedy, "mcts:sims=1000"]
