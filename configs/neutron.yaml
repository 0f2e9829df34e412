# A strong Neutron player in ten minutes on two cores. docs/configuration.md lists every key.
game: neutron
minutes: 10
network:
  # On 25 cells, a dense network learns more for each CPU-second than a convolutional one.
  kind: dense
  blocks: 3
  channels: 192
selfplay:
  games: 4096
  sims: 32
  value_scale: 0.2
  # White wins by force, so good play keeps to a few lines. Random steps show it the rest.
  opening_steps: 20
  explore: 0.08
learner:
  batch_size: 1024
  lambda: 0.7
evaluation:
  # Most openings are decided, so close checkpoints differ in only a few games.
  games: 2000
  baselines: [random, greedy, "mcts:sims=1000"]
  baseline_games: 40
