# A strong Atoms player in ten minutes on two cores. docs/configuration.md lists every key.
game: atoms
minutes: 10
network:
  # A molecule plays alike anywhere on the board, which a convolution knows and a dense layer must learn.
  kind: light
  blocks: 3
  channels: 32
selfplay:
  games: 192
  # Games are long, so more of them teach more than deeper searches do.
  sims: 16
  explore: 0.01
learner:
  batch_size: 256
  learning_rate: 0.005
  reuse: 1.5
  # Results have to reach back a hundred steps.
  lambda: 0.9
evaluation:
  share: 0.03
  games: 192
  baselines: [random, greedy, "alphabeta:depth=2"]
  baseline_games: 10
