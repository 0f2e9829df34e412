#include "training/match/scorer.hpp"

#include "core/support/random.hpp"

namespace orbital {

std::size_t Scorer::index_of(int first, int second) {
  const auto [entry, is_new] = indices_.try_emplace({first, second}, tallies_.size());
  if (is_new) tallies_.push_back({first, second});
  return entry->second;
}

bool Scorer::count(Tally& tally, const OpenPair& pair, int as_black) {
  const bool is_copy = !seen_.insert(pair.hash).second;
  ++tally.pairs[pair.as_white][as_black];
  tally.copies[pair.as_white][as_black] += is_copy ? 1 : 0;
  return is_copy;
}

void Scorer::add(const ScoredGame& game) {
  auto begun = open_pairs_.extract({game.black, game.white});
  if (begun.empty()) {
    OpenPair& pair = open_pairs_[{game.white, game.black}];
    pair = {1 + game.for_white, derive_seed(game.fingerprint, game.white, game.black)};
    pair.is_copy = count(tallies_[index_of(game.white, game.black)], pair, Tally::kUnplayed);
    return;
  }
  OpenPair& pair = begun.mapped();
  Tally& tally = tallies_[index_of(game.black, game.white)];
  --tally.pairs[pair.as_white][Tally::kUnplayed];
  tally.copies[pair.as_white][Tally::kUnplayed] -= pair.is_copy ? 1 : 0;
  pair.hash = derive_seed(pair.hash, game.fingerprint);
  count(tally, pair, 1 - game.for_white);
}

void Scorer::close_pairs() { open_pairs_.clear(); }

}  // namespace orbital
