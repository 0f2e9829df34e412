#pragma once

#include <string>

#include "training/config/config.hpp"

namespace orbital {

/// Means over a few games of random steps.
struct GameSize {
  double steps = 0;
  double legal_steps = 0;
};

GameSize size_of_random_games(const Game& game);

/// A value for each key that is `auto`, by the rules of docs/configuration.md. `cores` are the
/// threads of all ranks.
Config with_choices(Config config, int cores);

/// What `chosen` has where `asked` has `auto`, for the user.
std::string describe_choices(const Config& asked, const Config& chosen);

}  // namespace orbital
