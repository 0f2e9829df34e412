#pragma once

#include "training/arena/standings.hpp"

namespace orbital {

/// What all games of one tournament have in common.
struct Contest {
  /// Where the openings start.
  State start;
  OpeningSource openings;
  /// By entrant.
  std::vector<std::string> player_checksums;

  /// What a record says of it, apart from the players and the length of the opening.
  TournamentFacts facts() const;
};

/// Takes the games that `file` holds already out of `plan`, and shows them to `visit` in their
/// order. Throws an InputError if one of them is of another contest.
void resume_plan(MatchPlan& plan, const Contest& contest, const std::string& file,
                 const std::function<void(const GameRecord&)>& visit);

}  // namespace orbital
