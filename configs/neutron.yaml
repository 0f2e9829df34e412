# A strong Neutron player in ten minutes on two cores. docs/configuration.md lists every key.
game: neutron
minutes: 10
network:
  # On 25 cells, a dense network learns more for each CPU-second than a convolutional one.
  kind: dense
  blocks: 5
  channels: 192
selfplay:
  games: 2048
  sims: 32
  considered: 8
  value_scale: 0.2
  # White wins by force, so good play keeps to a few lines. Random steps show it the rest.
  opening_steps: 30
  # Most random openings are as good as won, and teach little.
  opening_redraws: 16
  explore: 0.15
replay:
  window: 1000000
learner:
  # Muon costs as much as 600 positions a step, whatever the batch.
  batch_size: 2048
  learning_rate: 0.006
  weight_decay: 0.1
  lambda: 0.8
evaluation:
  share: 0.02
  # Most openings are decided, so close checkpoints differ in only a few games.
  games: 2000
  baselines: [random, greedy, "mcts:sims=1000"]
  baseline_games: 40
