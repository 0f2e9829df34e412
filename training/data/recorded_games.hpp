#pragma once

#include "core/records/record.hpp"
#include "training/data/samples.hpp"

namespace orbital {

/// Turns a record into training targets for `game`: the search's if the record has them, and else
/// the steps that were played. Throws an InputError if the record has nothing to teach.
SelfPlayGame game_to_learn(GameRecord record, const Game& game);

}  // namespace orbital
