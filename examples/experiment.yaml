# Is a narrower network better in a one-minute run? docs/experiments.md lists the keys.
version: 1
config: connect4
minutes: 1
seeds: [1, 2, 3]
player: ms=1
variants:
  shipped:
  narrow:
    network.channels: 96
