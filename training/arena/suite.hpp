#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/support/statistics.hpp"
#include "search/players/player.hpp"
#include "training/data/opening.hpp"

namespace orbital {

inline constexpr int kSuiteVersion = 1;

struct SuitePosition {
  const Game* game;
  Opening opening;
  /// For every legal step: 1, 0 or -1 for the side that makes it.
  std::map<Action, int> outcomes;

  int best_outcome() const;
};

using Suite = std::vector<SuitePosition>;

/// `fallback` is the game of lines that name none.
Suite read_suite(const std::string& file, const Game* fallback);
/// Throws an InputError if a line is of another game.
Suite read_suite_of(const Game& game, const std::string& file);

/// The suite that is built into the program for this game, if there is one.
std::optional<Suite> shipped_suite(const Game& game);

/// A chosen step whose outcome is lower than the best.
struct SuiteError {
  std::size_t index;
  Action chosen;
  int best_outcome;
  int chosen_outcome;
};

struct SuiteScore {
  std::int64_t positions = 0;
  std::vector<SuiteError> errors;  ///< The largest first, then in the suite's order.

  Interval error_rate() const { return share_interval(std::ssize(errors), positions); }
};

/// Each position is a new game for the player, so the score does not depend on the threads.
SuiteScore score_suite(
    const Suite& suite, const std::function<PlayerFactory(const Game&)>& players,
    std::uint64_t seed, int threads, const std::function<void()>& on_position = [] {});

}  // namespace orbital
