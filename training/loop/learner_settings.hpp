#pragma once

#include "training/config/config.hpp"
#include "training/data/replay.hpp"
#include "training/players/resources.hpp"

namespace orbital {

LearnerOptions learner_options(const LearnerSettings& settings, const Compute& compute);

/// Returns how many updates to make after `positions` new positions.
std::int64_t learner_steps(const LearnerSettings& settings, std::size_t positions);

/// Returns the rate of update number `step`, when the fraction `progress` of the run is done.
double learning_rate(const LearnerSettings& settings, std::int64_t step, double progress);

/// Finds the int8 scales of new weights. Throws if a weight is not finite.
void recalibrate(Model& model, const ReplayWindow& replay, std::uint64_t seed, int threads);

}  // namespace orbital
