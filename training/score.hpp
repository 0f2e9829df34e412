#pragma once

#include "core/support/json.hpp"
#include "core/support/progress.hpp"
#include "training/arena/resolve.hpp"
#include "training/arena/suite.hpp"

namespace orbital {

struct ScoreRequest {
  PlayerChoice player{};
  std::optional<std::string> game_name{};
  /// The default is the game's shipped suite.
  std::optional<std::string> suite_file{};
  /// The result lists this many of the worst errors.
  std::size_t worst = 0;
  Compute compute{};
  OnProgress on_progress = ignore_progress;
};

struct ListedError {
  /// The suite's lines are numbered from 1.
  std::size_t number = 0;
  std::string game;
  std::string position;
  std::string kind;
  std::string chosen;
  std::vector<std::string> best{};
};

struct ScoreResult {
  SuiteScore score;
  /// Counts the errors that turn a win into a draw, and so on.
  std::map<std::string, int> kinds{{"win_to_draw", 0}, {"win_to_loss", 0}, {"draw_to_loss", 0}};
  std::vector<ListedError> worst{};

  Json json() const;
};

/// Measures a player against solved positions.
ScoreResult score(const ScoreRequest& request);

struct ScoreComparison {
  struct Row {
    std::string name;
    ScoreResult result;
    /// Says how much higher the player's error rate is than the first's.
    Interval difference;
  };
  std::vector<Row> rows;

  Json json() const;
};

/// Measures the request's player and its `rivals` on the same positions.
ScoreComparison compare_scores(const ScoreRequest& request,
                               const std::vector<PlayerChoice>& rivals);

}  // namespace orbital
