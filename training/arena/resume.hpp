#pragma once

#include "training/arena/standings.hpp"

namespace orbital {

/// A contest is what all games of one tournament have in common.
struct Contest {
  State start;
  OpeningSource openings;
  /// There is one checksum for each entrant.
  std::vector<std::string> player_checksums;

  /// Returns the facts for a record, apart from the players and the length of the opening.
  TournamentFacts facts() const;
};

/// Takes the games that `file` holds already out of `plan`, and shows them to `visit` in their
/// order. Throws an InputError if one of them is of another contest.
void resume_plan(MatchPlan& plan, const Contest& contest, const std::string& file,
                 const std::function<void(const GameRecord&)>& visit);

}  // namespace orbital
