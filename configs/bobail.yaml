# A strong Bobail player in ten minutes on two cores. docs/configuration.md lists every key.
game: bobail
minutes: 10
network:
  kind: dense
  blocks: 3
  channels: 192
selfplay:
  games: 2048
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
  games: 1000
  baselines: [random, greedy, "mcts:sims=1000"]
  baseline_games: 40
