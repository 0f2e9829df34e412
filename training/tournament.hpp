#pragma once

#include "core/records/position_request.hpp"
#include "core/support/progress.hpp"
#include "training/arena/rating_table.hpp"
#include "training/arena/resolve.hpp"
#include "training/arena/stopping_rule.hpp"

namespace orbital {

struct TournamentResult {
  RatingTable table;
  /// Games that were resumed from a file do not count.
  std::int64_t games_played = 0;
  StoppingRule stopping{};
  bool is_interrupted = false;

  Json json() const;
};

/// docs/tournaments.md describes each field, under the name of its option.
struct TournamentRequest {
  static constexpr IntegerRange kGames{1, 100'000'000};
  static constexpr IntegerRange kMatchPoints{1, 1'000'000};

  std::vector<PlayerChoice> players{};
  PositionRequest position{};
  /// Each pair of players plays this many games.
  std::optional<std::int64_t> games{};
  bool is_gauntlet = false;
  std::string openings = "doubt";
  bool shuffles = false;
  std::optional<std::string> out{};
  bool resumes = false;
  std::optional<Sprt> sprt{};
  std::optional<std::int64_t> match_points{};
  TableRequest table{};
  Compute compute{};
  OnProgress on_progress = ignore_progress;
  /// Receives the games so far, before Ctrl-C ends the program.
  std::function<void(const TournamentResult&)> on_interrupt = [](const TournamentResult&) {};
};

TournamentResult tournament(const TournamentRequest& request);

}  // namespace orbital
