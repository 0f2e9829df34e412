#pragma once

#include <map>
#include <unordered_set>
#include <vector>

#include "core/state.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// What ratings need to know of a game.
struct ScoredGame {
  int white = 0;
  int black = 0;
  int for_white = 0;
  /// Equal for games of the same steps. It is 0 for one without steps, which is a copy of none.
  std::uint64_t fingerprint = 0;
  bool is_forfeit = false;
};

ScoredGame scored_game(int white, int black, const State& state, const Result& result);

/// Makes tallies of games. Two that follow each other between the same players, with the colours
/// swapped, are a pair.
class Scorer {
 public:
  /// Gives two players their tally before they have a game. `first` begins its pairs as White.
  void introduce(int first, int second) { index_of(first, second); }
  void add(const ScoredGame& game);
  /// Leaves any pair that has one game as it is.
  void close_pairs();

  /// One for two players; and one more if a game with the second as White is in no pair.
  const std::vector<Tally>& tallies() const { return tallies_; }

 private:
  struct OpenPair {
    int as_white = 0;
    std::uint64_t hash = 0;
    bool is_copy = false;
  };

  std::size_t index_of(int first, int second);
  /// Returns whether the pair, so far, repeats an earlier one.
  bool count(Tally& tally, const OpenPair& pair, int as_black);

  std::vector<Tally> tallies_;
  std::map<std::pair<int, int>, std::size_t> indices_;
  /// By who was White and who was Black in their one game.
  std::map<std::pair<int, int>, OpenPair> open_pairs_;
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t games_ = 0;
};

}  // namespace orbital
