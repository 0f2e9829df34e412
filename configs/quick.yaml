# A first look: a small Neutron agent in under half a minute.
game: neutron
minutes: 0.4
network:
  channels: 128
selfplay:
  games: 512
  sims: 16
learner:
  batch_size: 256
evaluation:
  games: 100
