# A strong Bobail player in ten minutes on two cores. docs/configuration.md lists every key.
game: bobail
minutes: 10
network:
  kind: dense
evaluation:
  share: 0.02
  # Most openings are decided, so close checkpoints differ in only a few games.
  games: 1000
  baselines: [random, greedy, "mcts:sims=1000"]
  baseline_games: 40
