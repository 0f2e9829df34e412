# A strong Connect Four player in ten minutes on two cores. docs/configuration.md lists every key.
game: connect4
minutes: 10
network:
  kind: dense
evaluation:
  share: 0.05
  games: 600
  baselines: [random, greedy, "mcts:sims=1000"]
