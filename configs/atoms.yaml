# A strong Atoms player in ten minutes on two cores. docs/configuration.md lists every key.
game: atoms
minutes: 10
network:
  # A molecule plays alike anywhere on the board.
  kind: depthwise
evaluation:
  games: 192
  baselines: [random, greedy, "alphabeta:depth=2"]
  baseline_games: 10
