#pragma once

#include "core/support/spec.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {

inline constexpr std::int64_t kMostMilliseconds = 86'400'000;

/// Lists the players that are named by a word.
const std::vector<std::string>& player_kinds();

/// Holds the parts of `NAME[:key=value,...]`.
struct PlayerName {
  std::string text;
  /// The kind is in lower case. If it is empty, `path` is a run or a checkpoint.
  std::string kind;
  Path path;
  SpecOptions options;
  std::optional<std::string> given_name;

  /// A path that exists is taken whole, colons and commas included.
  explicit PlayerName(const std::string& typed);
  bool is_program() const { return kind == "ugi" || kind == "gtp"; }
  /// Refuses any option that is left. Returns the name to show.
  std::string finish();
};

/// Makes a player of `evaluator`, with the search options that `name` gives.
PlayerSpec network_player(PlayerName name, decltype(TreeSearch::evaluator) evaluator);

/// Returns `path` itself, or the best checkpoint if `path` is a run.
Path checkpoint_file(const Path& path);

/// Reads any player but `best`, which takes matches to find. Jobs call `resolve` instead.
/// An ONNX file that names no game plays `game`.
PlayerSpec read_player(PlayerName name, const Game* game = nullptr);
/// Throws an InputError unless `text` names a player with options that it takes.
void check_player_name(const std::string& text);

}  // namespace orbital
