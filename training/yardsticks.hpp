#pragma once

#include "training/config/config.hpp"
#include "training/match/openings.hpp"
#include "training/players/player_spec.hpp"
#include "training/rating/suite.hpp"

namespace orbital {

/// Throws an InputError, with its command, if a baseline is an outside engine.
void expect_no_programs(const RatingSettings& settings);

/// What a run is measured with. None of it enters training.
struct Yardsticks {
  std::vector<PlayerSpec> baselines;
  OpeningSource openings;
  std::optional<Suite> suite;

  /// Reads all that `settings` name, and starts each baseline once, outside engines too. Throws an
  /// InputError if one of them does not fit `game`, or does not start.
  static Yardsticks load(const RatingSettings& settings, const Game& game,
                         const Resources& resources);

  /// Changes if a file that they were read from does.
  std::uint64_t checksum() const;
};

}  // namespace orbital
