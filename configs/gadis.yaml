# A strong Gadis player in ten minutes on two cores. docs/configuration.md lists every key.
game: gadis
minutes: 10
selfplay:
  # Most positions are near a draw, so small differences of value must count.
  value_scale: 1.5
evaluation:
  share: 0.02
  games: 600
  baseline_games: 10
