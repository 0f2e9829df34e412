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
  bool is_program() const { return kind == "ugi" || kind == "gtp"; }
  /// Refuses any option that is left. Returns the name to show.
  std::string finish();
};

/// The player that `name` describes with a model's options, around `evaluator`.
PlayerSpec network_player(PlayerName name, decltype(TreeSearch::evaluator) evaluator);

/// The checkpoint that a path stands for: itself, or a run's best.
Path checkpoint_file(const Path& path);

/// Any player but `best`, which takes matches to find. Jobs call `resolve` instead.
PlayerSpec read_player(PlayerName name);
/// Throws an InputError unless `text` names a player with options that it takes.
void check_player_name(const std::string& text);

}  // namespace orbital
