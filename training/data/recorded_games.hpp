#pragma once

#include "core/records/record.hpp"
#include "training/data/samples.hpp"

namespace orbital {

/// A record as a game of `game` to learn from. A step's targets are its search's, if the record has
/// those, and else the step itself. Throws an InputError if the record has nothing to teach.
SelfPlayGame game_to_learn(GameRecord record, const Game& game);

}  // namespace orbital
