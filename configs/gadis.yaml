# A strong Gadis player in ten minutes on two cores. docs/configuration.md lists every key.
game: gadis
minutes: 10
network:
  # At equal time a dense network beats a convolutional one here.
  kind: dense
  blocks: 3
  channels: 128
selfplay:
  games: 1024
  # Games are long, so more of them teach more than deeper searches do.
  sims: 16
  # Most positions are near a draw, so small differences of value must count.
  value_scale: 1.5
  # One random step often decides a game, and the rest of it then teaches little.
  opening_steps: 6
  explore: 0.008
replay:
  window: 1500000
learner:
  batch_size: 1024
  learning_rate: 0.005
  weight_decay: 0.05
  reuse: 2
  # Results have to reach back a hundred steps.
  lambda: 0.95
evaluation:
  share: 0.02
  games: 600
  baseline_games: 10
