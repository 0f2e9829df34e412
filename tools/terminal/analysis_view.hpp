#pragma once

#include <string>
#include <vector>

#include "training/players/analysts.hpp"

namespace orbital {

/// The board, the position's text, and who is to move or how it ended.
std::string position_view(const State& state);

/// The verdict, and a table of the first `most_steps` steps.
std::string analysis_view(const State& state, const Analysis& analysis, std::size_t most_steps);

std::string review_view(const State& game, const std::vector<StepReview>& reviews);

}  // namespace orbital
