# A strong Gadis player in ten minutes on two cores. docs/configuration.md lists every key.
game: gadis
minutes: 10
network:
  kind: dense
evaluation:
  share: 0.02
  games: 600
  baseline_games: 10
