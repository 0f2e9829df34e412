#pragma once

#include "training/config/config.hpp"
#include "training/data/replay.hpp"
#include "training/players/resources.hpp"

namespace orbital {

LearnerOptions learner_options(const LearnerSettings& settings, const Compute& compute);

/// How many steps to learn after so many new positions.
std::int64_t learner_steps(const LearnerSettings& settings, std::size_t positions);

/// For the optimiser's step number `step`, when the share `progress` of the run is done.
double learning_rate(const LearnerSettings& settings, std::int64_t step, double progress);

/// Finds the int8 scales of new weights. Throws if a weight is not finite.
void recalibrate(Model& model, const ReplayWindow& replay, std::uint64_t seed, int threads);

}  // namespace orbital
