#pragma once

#include "training/arena/openings.hpp"
#include "training/arena/suite.hpp"
#include "training/config/config.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// Throws an InputError, with its command, if the player that a file gives for `key` is a program.
void expect_no_program(const std::string& key, const std::string& player);
/// Does the same for each baseline.
void expect_no_programs(const EvaluationSettings& settings);

/// A run is measured with this set, and none of it enters training.
struct EvaluationSet {
  std::vector<PlayerSpec> baselines;
  OpeningSource openings;
  std::optional<Suite> suite;

  /// Reads all that `settings` name, and starts each baseline once, outside engines too. Throws an
  /// InputError if one of them does not fit `game`, or does not start.
  static EvaluationSet load(const EvaluationSettings& settings, const Game& game,
                            const Compute& compute);

  /// Changes whenever a file that the set was read from changes.
  std::uint64_t checksum() const;
};

}  // namespace orbital
