#pragma once

#include <optional>

#include "training/config/config.hpp"
#include "training/data/tally.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// Gives the CPU time for which a new run tries each kind of network. Gives nothing if the config
/// leaves no choice, or if its budget is too small for a verdict.
std::optional<double> trial_seconds(const Config& asked, int threads);

/// Trains a depthwise and a dense network by self-play, and returns the first's games against the
/// second. Work is counted and not timed, so neither the seed nor the threads change the result.
std::optional<Tally> trial_match(
    const Game& game, double seconds, Compute compute,
    const std::function<bool()>& should_give_up = [] { return false; });

/// Returns the winner of such a trial, if there is one.
std::optional<NetworkKind> best_kind_by_trial(const Config& asked, const Compute& compute);

}  // namespace orbital
