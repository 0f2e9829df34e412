#pragma once

#include <string>
#include <vector>

#include "training/arena/rating_table.hpp"
#include "training/players/analysts.hpp"

namespace orbital {

/// Shows the board, the position's text, and who is to move or how the game ended.
std::string position_view(const State& state);

/// Shows the position's value, and a table of the first `most_steps` steps.
std::string analysis_view(const State& state, const Analysis& analysis, std::size_t most_steps);

/// Shows who is expected to own each cell in the end, or nothing if the analysis does not say.
std::string ownership_view(const State& state, const Analysis& analysis);

/// Shows the first rows of a running analysis on standard error. On a terminal each table replaces
/// the last, and elsewhere one is added whenever the search has taken twice as long.
std::function<void(const State&, const Analysis&)> analysis_progress(std::size_t rows);

/// Shows each step of a search's tree, indented under the step before it.
std::string tree_view(State state, const Branch& root);

std::string review_view(const State& game, const std::vector<StepReview>& reviews);

/// Shows the rating table, strongest first, the cross table and the endings.
std::string standings_view(const RatingTable& rated);

/// Shows the results and endings of a set of games, with intervals.
std::string summary_view(const PlaySummary& summary);

}  // namespace orbital
