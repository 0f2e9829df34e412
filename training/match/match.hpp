#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/support/share.hpp"
#include "search/players/player.hpp"
#include "training/data/tally.hpp"
#include "training/match/openings.hpp"

namespace orbital {

struct PlayedGame {
  State state;
  /// Differs from the state's own when a player forfeits.
  Result result;
  std::int64_t simulations = 0;
};

/// Plays on from `start` to the end. The two players may be one object.
PlayedGame play_game(State start, Player& white, Player& black, std::uint64_t seed);

struct Entrant {
  std::string name;
  PlayerFactory create;
};

/// Games between two entrants. They alternate colours, `first` starting as White, and take the next
/// opening after every two.
struct Pairing {
  int first = 0;
  int second = 0;
  std::int64_t games = 0;
};

/// More openings than this take long to draw, and add no variety that matters.
inline constexpr std::int64_t kMostOpenings = 20'000;

struct MatchPlan {
  const Game* game = nullptr;
  std::vector<Entrant> entrants{};
  std::vector<Pairing> pairings{};
  std::vector<Opening> openings{};
  std::uint64_t seed = 0;
  int threads = 1;
  /// Which pairs of games of each pairing to play.
  Share share{};

  /// Pairs every entrant with every other.
  void pair_all(std::int64_t games);
  /// Draws an opening for every two games of the longest pairing.
  void draw_openings(const State& start, std::int64_t most = kMostOpenings);
  std::int64_t games() const;
};

struct MatchGame {
  int white;
  int black;
  PlayedGame played;
  /// For each pairing, up to and with this game.
  std::span<const Tally> tallies{};
};

/// Is told of each game, and returns whether to go on.
using MatchObserver = std::function<bool(const MatchGame&)>;

/// Plays the pairings side by side, so that stopping early leaves each a fair share. Games are
/// counted and observed in a fixed order, so nothing depends on the number of threads.
std::vector<Tally> play_matches(const MatchPlan& plan, const MatchObserver& observer);

}  // namespace orbital
