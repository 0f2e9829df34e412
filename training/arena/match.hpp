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
  /// Its say in the choice of openings, if it has a network.
  std::shared_ptr<const Model> model{};
  /// If it hands its queries out, what answers them.
  EvaluatorFactory device{};
  /// How many games of it one thread's memory can hold.
  std::int64_t most_at_once = 1;
};

/// Games between two entrants. They alternate colours, `first` starting as White, and take the next
/// opening after every two.
struct Pairing {
  int first = 0;
  int second = 0;
  std::int64_t games = 0;
  std::shared_ptr<const std::vector<Opening>> openings{};
  /// Which of its pairs of games to play.
  RankShare share{};
  /// How many of the games have been played before; and if that is odd, the last one's opening.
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
  /// If set, it has other ranks help to find so many openings in doubt, within a time.
  std::function<Shortlists(const Judges&, int count, std::optional<double> seconds)> shortlists{};

  void enter(const PlayerSpec& spec, const Resources& resources);
  /// Pairs every entrant with every other.
  void pair_all(std::int64_t games);
  /// Gives each pairing an opening for every two games. If choosing those in doubt takes longer
  /// than `seconds`, there are fewer of them, and fewer games.
  void draw_openings(const State& start, const OpeningSource& source = {},
                     std::int64_t most = kMostOpenings,
                     std::optional<double> seconds = std::nullopt);
  /// Those that are still to be played.
  std::int64_t games() const;
};

struct MatchGame {
  int pairing;
  /// Its number among the pairing's games.
  std::int64_t round;
  int opening_steps;
  ScoredGame scored;
  PlayedGame played;
};

/// Is told of each game, and returns whether to go on.
using MatchObserver = std::function<bool(const MatchGame&)>;

/// Plays the pairings side by side, so that stopping early leaves each a fair share. Games are
/// observed in a fixed order, so nothing depends on the number of threads. Returns a tally for each
/// pairing.
std::vector<Tally> play_matches(const MatchPlan& plan, const MatchObserver& observer);

}  // namespace orbital
