#pragma once

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// All that the page needs to draw a state and take a step in it, so that it knows no rule. Cells
/// are numbered as a position's text has them: row by row, from the first.
Json board_view(const State& state);

}  // namespace orbital
