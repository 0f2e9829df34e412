# A first look: a small Neutron agent in under half a minute.
game: neutron
minutes: 0.4
network:
  channels: 128
  activation: relu
selfplay:
  games: 512
  sims: 16
learner:
  batch_size: 256
  learning_rate: 0.0032
evaluation:
  games: 100
