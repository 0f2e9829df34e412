#pragma once

#include <functional>
#include <memory>

#include "nn/model.hpp"
#include "training/data/opening.hpp"

namespace orbital {

/// The networks that judge openings, each with the same say. With none, random playouts do.
using Judges = std::vector<std::shared_ptr<const Model>>;

struct OpeningsWanted {
  int count = 0;
  std::uint64_t seed = 0;
  int threads = 1;
  /// Once it says so, those found so far will do.
  std::function<bool()> should_stop = [] { return false; };
};

/// Different openings from `start` whose result is most in doubt: see docs/tournaments.md. A larger
/// count only adds to them, and neither the threads nor the judges' order changes them. A game that
/// has too few gives as many as it has, and at least `start` itself.
std::vector<Opening> openings_in_doubt(const State& start, const Judges& judges,
                                       const OpeningsWanted& wanted);

}  // namespace orbital
