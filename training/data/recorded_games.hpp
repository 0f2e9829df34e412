#pragma once

#include "core/support/json.hpp"
#include "training/data/samples.hpp"

namespace orbital {

/// A record as a game to learn from. A step's targets are its search's, if the record has those,
/// and else the step itself. Throws an InputError that gives the cause.
SelfPlayGame game_to_learn(const Json& record, const Game* fallback);

}  // namespace orbital
