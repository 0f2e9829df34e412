# A strong Neutron player in ten minutes on two cores. docs/configuration.md lists every key.
game: neutron
minutes: 10
network:
  kind: dense
selfplay:
  considered: 8
  value_scale: 0.2
  # Most random openings are as good as won, and teach little.
  opening_redraws: 16
evaluation:
  share: 0.02
  # Most openings are decided, so close checkpoints differ in only a few games.
  games: 2000
  baselines: [random, greedy, "mcts:sims=1000"]
  baseline_games: 40
