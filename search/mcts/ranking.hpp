#pragma once

// These functions read the best steps, the policy and the value from a finished search.

#include <optional>
#include <vector>

#include "core/support/random.hpp"
#include "search/mcts/settings.hpp"
#include "search/mcts/tree.hpp"

namespace orbital {

/// Proven wins come first, by margin and then speed. Steps that are not proven to lose follow, by
/// value and visits. Losses come last, the smallest and then the slowest first.
bool is_better(const Edge& a, const Edge& b, Side mover, const SearchSettings& settings);
/// Returns `chosen`, or the best proven edge if that is worth more. No margin makes up for risking
/// a proven win, or for giving up a game that is not yet lost.
int or_proven_edge(const Node& node, int chosen);

/// Picks the best edge by `is_better`, and then applies `or_proven_edge`. For chance, it picks the
/// likeliest.
int most_promising_edge(const Node& node, const SearchSettings& settings);

/// Gives the principal variation that starts with `first`, up to its first repeated position.
std::vector<Action> main_line(const Tree& tree, const Edge& first, const SearchSettings& settings);

/// Gives a probability for each edge: uniform over the best proven steps if one of them is best,
/// and otherwise Gumbel's improved policy or the share of visits.
std::vector<float> search_policy(const Node& node, const SearchSettings& settings);

/// Samples from `policy` to the power of 1 / `temperature`. At 0 it takes the largest.
int sample_policy(std::span<const float> policy, float temperature, Random& random);

/// Gives the value of playing by `policy`, or nothing if the step was forced and so not searched.
std::optional<Estimate> search_value(const Node& node, const std::vector<float>& policy);

}  // namespace orbital
