#pragma once

#include "core/support/spec.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

/// The players that are named by a word.
const std::vector<std::string>& player_kinds();

/// `NAME[:key=value,...]`, taken apart.
struct PlayerName {
  std::string text;
  /// A kind of player, in lower case; or else empty, and `path` is a run or a checkpoint.
  std::string kind;
  Path path;
  SpecOptions options;
  /// What `name=` gave.
  std::optional<std::string> given_name;

  /// A path that exists is taken whole, colons and commas included.
  explicit PlayerName(const std::string& typed);
  /// Refuses any option that is left. Returns the name to show.
  std::string finish();
};

/// Any player that the command line can name.
PlayerSpec parse_player(const std::string& text);
/// A player with the search options of `name`, which has yet to be given its network.
PlayerSpec read_model_options(PlayerName& name);

/// The model in a checkpoint, or a run's best, with the search options of `name`.
PlayerSpec model_player(const Path& path, PlayerName& name);

}  // namespace orbital
