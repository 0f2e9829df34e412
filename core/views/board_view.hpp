#pragma once

#include "core/state.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// Returns all that the page needs to draw a state and take a step, so the page knows no rule.
/// Cells are numbered as in a position's text: row by row, from the first.
Json board_view(const State& state);

}  // namespace orbital
