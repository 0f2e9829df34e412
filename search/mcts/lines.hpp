// A search for several lines shares the root's simulations evenly among its best steps.
#pragma once

#include <vector>

#include "search/mcts/node.hpp"
#include "search/mcts/settings.hpp"

namespace orbital {

/// Picks the root edge for the next simulation. At any time, `lines` unproven steps have at least
/// 1 / (2 * lines) of the visits each, if there are so many.
int select_for_lines(const Node& root, const SearchSettings& settings, int lines);

/// Moves the edges that count as lines to the front of `order`, with the best value first.
void put_lines_first(const Node& root, int lines, std::vector<int>& order);

}  // namespace orbital
