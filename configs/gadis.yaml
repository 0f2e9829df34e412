# A strong Gadis player in ten minutes on two cores. docs/configuration.md lists every key.
game: gadis
minutes: 10
network:
  # At equal time a dense network beats a convolutional one here.
  kind: dense
  blocks: 3
  channels: 128
selfplay:
  games: 512
  # Games are long, so more of them teach more than deeper searches do.
  sims: 16
  value_scale: 0.3
learner:
  batch_size: 1024
  reuse: 2
  lambda: 0.85
evaluation:
  games: 300
  baseline_games: 10
