#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/files.hpp"
#include "core/spec.hpp"
#include "nn/inference.hpp"
#include "search/searcher.hpp"

namespace orbital {

/// What one player may use, over all its copies.
struct Resources {
  std::string device = "cpu";
  std::size_t memory_bytes = 256 * kMegabyte;
  /// How many copies of it search at once, each with a tree of its own.
  int copies = 1;

  std::size_t memory_each() const { return memory_bytes / copies; }
};

/// The options of a player that searches a tree.
struct SearchOptions {
  std::optional<std::int64_t> simulations{};
  std::optional<std::int64_t> milliseconds{};
  std::optional<Selection> selection{};
  std::optional<float> exploration{};
  std::optional<float> temperature{};
  bool proofs = true;
  std::optional<BackendKind> backend{};
};

/// A player as the user named it, before it meets a game.
struct PlayerSpec {
  std::string name;
  /// For `mcts` and models.
  std::optional<SearchOptions> search{};
  std::shared_ptr<const Model> model{};
  /// Empty for a shipped model.
  Path model_file{};
  /// For all others.
  std::function<PlayerFactory(const Game&, const Resources&)> make{};
  bool is_perfect = false;
};

/// The players that are named by a word.
const std::vector<std::string>& player_kinds();

/// `NAME[:key=value,...]`, taken apart.
struct PlayerName {
  std::string text;
  /// A kind of player, in lower case; or else empty, and `path` is a run or a checkpoint.
  std::string kind;
  Path path;
  SpecOptions options;

  /// A path that exists is taken whole, colons and commas included.
  explicit PlayerName(const std::string& typed);
  /// Takes `name=`, and refuses any option that is left. Returns the name to show.
  std::string finish();
};

/// `random`, `greedy`, `alphabeta` or `mcts`, or nothing for another kind.
std::optional<PlayerSpec> baseline_player(PlayerName& name);
/// As above, but anything else is an InputError.
PlayerSpec parse_baseline(const std::string& text);

PlayerSpec perfect_player(PlayerName& name);

/// The name and search options of a model that is not loaded yet.
PlayerSpec read_model_options(PlayerName& name);
/// The model in a checkpoint, or a run's best, with the search options of `name`.
PlayerSpec model_player(const Path& path, PlayerName& name);

/// The part of a model's memory that goes to its evaluation cache.
std::size_t cache_bytes(const Resources& resources);
/// For a player with `search`. Throws an InputError if its model cannot play `game`.
SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources);
PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources);

}  // namespace orbital
