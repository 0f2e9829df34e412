#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/support/rank_share.hpp"
#include "training/arena/doubt.hpp"
#include "training/arena/game_under_way.hpp"
#include "training/arena/openings.hpp"
#include "training/arena/scorer.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

struct Entrant {
  std::string name;
  PlayerFactory create;
  /// The entrant's network, if it has one, helps to judge openings.
  std::shared_ptr<const Model> model{};
  /// These evaluators answer the queries of an entrant that hands them out.
  EvaluatorFactory device{};
  /// One thread's memory can hold this many of the entrant's games.
  std::int64_t most_at_once = 1;
};

/// Two entrants alternate colours, `first` starting as White, and play each opening twice.
struct Pairing {
  int first = 0;
  int second = 0;
  std::int64_t games = 0;
  std::shared_ptr<const std::vector<Opening>> openings{};
  /// This rank plays only its share of the pairs of games.
  RankShare share{};
  /// When a pairing resumes after an odd number of games, `begun` is the last one's opening.
  std::int64_t played = 0;
  std::optional<Opening> begun{};
};

/// More openings than this take long to draw, and add no variety that matters.
inline constexpr std::int64_t kMostOpenings = 20'000;

struct MatchPlan {
  const Game* game = nullptr;
  std::vector<Entrant> entrants{};
  std::vector<Pairing> pairings{};
  std::uint64_t seed = 0;
  int threads = 1;
  /// If set, this lets other ranks help to find `count` openings within `seconds`.
  std::function<Shortlists(const Judges&, int count, std::optional<double> seconds)> shortlists{};

  void enter(const PlayerSpec& spec, const Resources& resources);
  /// Pairs every entrant with every other.
  void pair_all(std::int64_t games);
  /// Gives each pairing an opening for every two games. If choosing those in doubt takes longer
  /// than `seconds`, there are fewer of them, and fewer games.
  void draw_openings(const State& start, const OpeningSource& source = {},
                     std::int64_t most = kMostOpenings,
                     std::optional<double> seconds = std::nullopt);
  /// Counts the games that are still to be played.
  std::int64_t games() const;
};

struct MatchGame {
  int pairing;
  /// Numbers the game within its pairing.
  std::int64_t round;
  int opening_steps;
  ScoredGame scored;
  PlayedGame played;
};

/// Receives each game, and returns whether to go on.
using MatchObserver = std::function<bool(const MatchGame&)>;

/// Returns a tally for each pairing. Pairings advance together, so that stopping early is fair to
/// each. Games are observed in a fixed order, so nothing depends on the number of threads.
std::vector<Tally> play_matches(const MatchPlan& plan, const MatchObserver& observer);

}  // namespace orbital
