#pragma once

#include <map>
#include <unordered_set>
#include <vector>

#include "core/state.hpp"
#include "training/data/tally.hpp"

namespace orbital {

/// Holds what ratings need to know of a game.
struct ScoredGame {
  int white = 0;
  int black = 0;
  int for_white = 0;
  /// Games of the same steps have the same fingerprint. A game without steps has 0, and is no copy.
  std::uint64_t fingerprint = 0;
  bool is_forfeit = false;
};

ScoredGame scored_game(int white, int black, const State& state, const Result& result);

/// Tallies games. Two in a row between the same players, with colours swapped, are a pair.
class Scorer {
 public:
  /// Gives two players their tally before they have a game. `first` begins its pairs as White.
  void introduce(int first, int second) { index_of(first, second); }
  void add(const ScoredGame& game);
  /// Stops any pair that has only one game from taking a second.
  void close_pairs();

  /// Two players have one tally, and a second if an unpaired game has their colours swapped.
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
  /// Pairs that have one game so far are keyed by its White and its Black.
  std::map<std::pair<int, int>, OpenPair> open_pairs_;
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t games_ = 0;
};

}  // namespace orbital
