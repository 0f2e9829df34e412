#pragma once

#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "training/arena/ratings.hpp"
#include "training/arena/standings.hpp"

namespace orbital {

Ratings ratings_of(const Standings& standings, const Game& game, std::optional<int> anchor);

/// Players in the order they were entered.
Json standings_json(const Standings& standings, const Ratings& ratings);
std::string standings_csv(const Standings& standings, const Ratings& ratings);
/// The rating table, strongest first, the cross table and the endings.
std::string standings_view(const Standings& standings, const Ratings& ratings);

/// The results and endings of a set of games, with intervals.
Json summary_json(const PlaySummary& summary);
std::string summary_view(const PlaySummary& summary);

}  // namespace orbital
