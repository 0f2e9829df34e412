#pragma once

#include "training/match/standings.hpp"

namespace orbital {

/// Strikes from `plan` the games that `file` holds already, and shows them to `visit` in their
/// order. `checksums` are the entrants'. Throws an InputError if a name there stood for another
/// player, or if the openings were of another kind.
void resume_plan(MatchPlan& plan, const std::vector<std::string>& checksums, OpeningKind openings,
                 const std::string& file, const std::function<void(const RecordedGame&)>& visit);

}  // namespace orbital
