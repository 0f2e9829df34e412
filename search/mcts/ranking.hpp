#pragma once

// Reading a finished search: which steps are best, and how sure it is.

#include <optional>
#include <vector>

#include "core/support/random.hpp"
#include "search/mcts/settings.hpp"
#include "search/mcts/tree.hpp"

namespace orbital {

/// Whether `a` is the better step: the quickest proven win, else the step that is not proven to
/// lose and has the best value and the most visits, else the slowest loss.
bool is_better(const Edge& a, const Edge& b, Side mover, const SearchSettings& settings);
/// The edge `chosen`, or a proven draw if that edge looks worse than a draw.
int or_proven_draw(const Node& node, int chosen);

/// The best edge by `is_better`, or else such a draw.
int most_promising_edge(const Node& node, const SearchSettings& settings);

/// `first`, and the best steps that follow it as far as the tree knows them.
std::vector<Action> main_line(const Tree& tree, const Edge& first, const SearchSettings& settings);

/// The search's policy, one entry an edge: even among the best proven steps if one of those is
/// best, else Gumbel's improved policy or the share of visits.
std::vector<float> search_policy(const Node& node, const SearchSettings& settings);

/// An index drawn from `policy` to the power of 1 / `temperature`; at 0, the largest.
int sample_policy(std::span<const float> policy, float temperature, Random& random);

/// The value of playing by `policy`, or nothing if the step was forced and so not searched.
std::optional<WhiteWdl> search_value(const Node& node, const std::vector<float>& policy);

}  // namespace orbital
