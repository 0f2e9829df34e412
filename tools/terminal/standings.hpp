#pragma once

#include "training/arena/rating_table.hpp"

namespace orbital {

/// Shows the rating table, strongest first, the cross table and the endings.
std::string standings_view(const RatingTable& rated);

/// Shows the results and endings of a set of games, with intervals.
std::string summary_view(const PlaySummary& summary);

}  // namespace orbital
