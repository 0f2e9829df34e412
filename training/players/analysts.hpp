#pragma once

#include <functional>

#include "core/support/json.hpp"
#include "search/players/analysis.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// Makes an analyst whose `threads` search one tree. An analyst answers as if it had seen no other
/// position, and serves one caller at a time.
using AnalystFactory = std::function<Analyst(int threads)>;

/// A tree, several lines and chosen steps need a player that searches a tree.
AnalystFactory analyst_factory(const PlayerSpec& spec, const Game& game, const Resources& resources,
                               std::uint64_t seed, const AnalysisOptions& options = {});

/// Replaces a player's limits. A time alone also lifts its limit of simulations.
void set_limits(PlayerSpec& spec, std::optional<std::int64_t> simulations,
                std::optional<std::int64_t> milliseconds);

/// Returns "win", "draw" or "loss" for 1, 0 or -1.
std::string outcome_name(int outcome);

Json analysis_json(const State& state, const Analysis& analysis);

/// Lists the marked steps that lost the most, worst first, counted from 1.
std::vector<std::size_t> worst_steps(const std::vector<StepReview>& reviews);
/// Sums what a side's own rolls gave it, and what its steps lost.
std::pair<float, float> luck_and_loss(const std::vector<StepReview>& reviews, Side side);
Json review_json(State game, const std::vector<StepReview>& reviews);

}  // namespace orbital
