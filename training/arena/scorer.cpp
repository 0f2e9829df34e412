#include "training/arena/scorer.hpp"

#include "core/support/random.hpp"
#include "training/arena/summary.hpp"

namespace orbital {

ScoredGame scored_game(int white, int black, const State& state, const Result& result) {
  return {white, black, result.value_for(Side::White), state.steps() > 0 ? fingerprint(state) : 0,
          result.reason == "forfeit"};
}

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
  ++games_;
  const std::uint64_t hash =
      derive_seed(game.fingerprint != 0 ? game.fingerprint : games_, game.for_white);
  auto begun = open_pairs_.extract({game.black, game.white});
  Tally& tally =
      tallies_[begun.empty() ? index_of(game.white, game.black) : index_of(game.black, game.white)];
  const int loser = game.for_white > 0 ? game.black : game.white;
  if (game.is_forfeit && game.for_white != 0) ++tally.forfeits[loser == tally.first ? 0 : 1];
  if (begun.empty()) {
    OpenPair& pair = open_pairs_[{game.white, game.black}];
    pair = {1 + game.for_white, derive_seed(hash, game.white, game.black)};
    pair.is_copy = count(tally, pair, Tally::kUnplayed);
    return;
  }
  OpenPair& pair = begun.mapped();
  --tally.pairs[pair.as_white][Tally::kUnplayed];
  tally.copies[pair.as_white][Tally::kUnplayed] -= pair.is_copy ? 1 : 0;
  pair.hash = derive_seed(pair.hash, hash);
  count(tally, pair, 1 - game.for_white);
}

void Scorer::close_pairs() { open_pairs_.clear(); }

}  // namespace orbital
