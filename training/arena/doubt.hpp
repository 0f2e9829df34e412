#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/support/rank_share.hpp"
#include "nn/model.hpp"
#include "training/data/opening.hpp"

namespace orbital {

/// The networks that judge openings count equally. With none, random playouts judge.
using Judges = std::vector<std::shared_ptr<const Model>>;

/// A candidate is a random walk from the start. Its score is its doubt, less a penalty for length.
struct Candidate {
  std::vector<Action> actions;
  std::uint64_t hash = 0;
  double length_bits = 0;
  double score = -1;
};

/// Maps the number of an opening to its candidates, the most doubtful first.
using Shortlists = std::map<std::int64_t, std::vector<Candidate>>;

struct OpeningsWanted {
  int count = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  /// Once this returns true, the openings found so far are used.
  std::function<bool()> should_stop = [] { return false; };
};

/// Does one rank's part of the work of `openings_in_doubt`.
Shortlists draw_shortlists(const State& start, const Judges& judges, const OpeningsWanted& wanted,
                           RankShare share);

/// Finds distinct openings whose result is most in doubt: see docs/tournaments.md. A larger count
/// only adds to them, and neither the threads nor the judges' order changes them. A game that has
/// too few gives as many as it has, and at least `start` itself.
std::vector<Opening> openings_in_doubt(const State& start, const Judges& judges,
                                       const OpeningsWanted& wanted, const Shortlists& drawn = {});

}  // namespace orbital
