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
  value_scale: 0.3
  # Random steps show the network positions that good play avoids.
  opening_steps: 16
  explore: 0.04
replay:
  window: 1000000
learner:
  # Muon costs as much as 600 positions a step, whatever the batch.
  batch_size: 2048
  learning_rate: 0.007
  weight_decay: 0.1
  lambda: 0.8
evaluation:
  share: 0.05
  games: 600
  baselines: [random, greedy, "mcts:sims=1000"]
