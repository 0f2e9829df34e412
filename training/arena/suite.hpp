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

/// Version 2 has real numbers as outcomes, for games of chance. Other lines are written as
/// version 1.
inline constexpr int kSuiteVersion = 2;
/// A step that gives away no more of the expected score than this is no error.
inline constexpr double kNegligibleLoss = 1e-5;

struct SuitePosition {
  const Game* game;
  Opening opening;
  /// Gives each legal step's expected result, from -1 to 1, for the side that makes it.
  std::map<Action, double> outcomes;

  double best_outcome() const;
  /// Returns the expected score, from 0 to 1, that a step gives away.
  double loss(Action action) const { return (best_outcome() - outcomes.at(action)) / 2; }
  /// The slack keeps a difference in the last written digit from counting by its rounding.
  bool is_error(Action action) const { return loss(action) > kNegligibleLoss * (1 + 1e-6); }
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
  double best_outcome;
  double chosen_outcome;
};

struct SuiteScore {
  std::int64_t positions = 0;
  std::vector<SuiteError> errors;  ///< The largest first, then in the suite's order.
  double mean_loss = 0;

  Interval error_rate() const { return share_interval(std::ssize(errors), positions); }
};

/// Each position is a new game for the player, so the score does not depend on the threads.
SuiteScore score_suite(
    const Suite& suite, const std::function<PlayerFactory(const Game&)>& players,
    std::uint64_t seed, int threads, const std::function<void()>& on_position = [] {});

}  // namespace orbital
