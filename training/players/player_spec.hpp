#pragma once

#include "core/solver.hpp"
#include "nn/inference/inference.hpp"
#include "search/players/searcher.hpp"
#include "training/players/resources.hpp"

namespace orbital {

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

/// A network that lies outside Orbital, such as a function in Python.
struct ForeignNetwork {
  const Game* game = nullptr;
  EvaluatorFactory evaluators;
  /// Whether equal positions get equal answers, which can then be kept.
  bool is_cached = true;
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
  /// For `perfect`.
  std::function<std::unique_ptr<Solver>(const Game&, std::size_t memory_bytes)> solver{};
  /// `best` has no model until it meets a game.
  bool awaits_model = false;

  bool is_outside_engine = false;
  /// Its kind and its options but the name.
  std::string settings{};
  /// In place of a model.
  std::optional<ForeignNetwork> foreign{};

  /// The game that its network knows, or null.
  const Game* own_game() const {
    if (foreign) return foreign->game;
    return model ? model->game : nullptr;
  }
};

/// Equal for players with the same settings and weights, whatever they are called.
std::string player_checksum(const PlayerSpec& spec);

/// A checkpoint, ready to run in any back end.
std::shared_ptr<const Model> load_model(const Path& file);

/// The part of a model's memory that goes to its evaluation cache.
std::size_t cache_bytes(const Resources& resources);
/// For a player with `search`. Throws an InputError if its model cannot play `game`.
SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources);
PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources);

}  // namespace orbital
