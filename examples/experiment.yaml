# Does a short search teach more than a long one? docs/experiments.md lists the keys.
version: 1
config: connect4
cpu_minutes: 0.5
seeds: [1, 2, 3]
player: sims=16
reference: mcts:sims=200
games: 400
variants:
  8 simulations: {selfplay.sims: 8, evaluation.games: 50}
  128 simulations: {selfplay.sims: 128, evaluation.games: 50}
