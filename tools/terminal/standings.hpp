#pragma once

#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "training/match/summary.hpp"
#include "training/rating/ratings.hpp"

namespace orbital {

/// What a tournament came to.
struct Standings {
  std::vector<std::string> names;
  std::vector<Tally> tallies;
  Ratings ratings;
  PlaySummary summary;
};

/// Players in the order they were entered.
Json standings_json(const Standings& standings);
std::string standings_csv(const Standings& standings);
/// The rating table, strongest first, the cross table and the endings.
std::string standings_view(const Standings& standings);

/// The results and endings of a set of games, with intervals.
Json summary_json(const PlaySummary& summary);
std::string summary_view(const PlaySummary& summary);

}  // namespace orbital
