version: 1
config: quick
minutes: 2
seeds: [5, 6]
player: ms=3
games: 50
variants:
  usual:
  deep:
    network: {blocks: 7}
