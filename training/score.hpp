#pragma once

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/arena/resolve.hpp"
#include "training/arena/suite.hpp"

namespace orbital {

struct ScoreRequest {
  PlayerChoice player{};
  std::optional<std::string> game_name{};
  /// By default the game's shipped suite.
  std::optional<std::string> suite_file{};
  /// How many of the worst errors to list.
  std::size_t worst = 0;
  Compute compute{};
  OnProgress on_progress = ignore_progress;
};

struct ListedError {
  /// Of the suite's line, from 1.
  std::size_t number = 0;
  std::string game;
  std::string position;
  std::string kind;
  std::string chosen;
  std::vector<std::string> best{};
};

struct ScoreResult {
  SuiteScore score;
  /// How many errors turn a win to a draw, and so on.
  std::map<std::string, int> kinds{{"win_to_draw", 0}, {"win_to_loss", 0}, {"draw_to_loss", 0}};
  std::vector<ListedError> worst{};

  Json json() const;
};

/// Measures a player against solved positions.
ScoreResult score(const ScoreRequest& request);

}  // namespace orbital
