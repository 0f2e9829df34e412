#pragma once

// Reading a finished search: which steps are best, and how sure it is.

#include <optional>
#include <vector>

#include "core/support/random.hpp"
#include "search/mcts/settings.hpp"
#include "search/mcts/tree.hpp"

namespace orbital {

/// Whether `a` is the better step: the largest and then quickest proven win, else the step that is
/// not proven to lose and has the best value and the most visits, else the smallest and then
/// slowest loss.
bool is_better(const Edge& a, const Edge& b, Side mover, const SearchSettings& settings);
/// The edge `chosen`, or the best proven one if that is worth more. No margin makes up for risking
/// a proven win, or for giving up a game that is not yet lost.
int or_proven_edge(const Node& node, int chosen);

/// The best edge by `is_better`, or else such a proven one.
int most_promising_edge(const Node& node, const SearchSettings& settings);

/// `first`, and the best steps that follow it as far as the tree knows them.
std::vector<Action> main_line(const Tree& tree, const Edge& first, const SearchSettings& settings);

/// The search's policy, one entry an edge: even among the best proven steps if one of those is
/// best, else Gumbel's improved policy or the share of visits.
std::vector<float> search_policy(const Node& node, const SearchSettings& settings);

/// An index drawn from `policy` to the power of 1 / `temperature`; at 0, the largest.
int sample_policy(std::span<const float> policy, float temperature, Random& random);

/// The value of playing by `policy`, or nothing if the step was forced and so not searched.
std::optional<Estimate> search_value(const Node& node, const std::vector<float>& policy);

}  // namespace orbital
