#pragma once

#include <variant>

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

/// Random playouts in place of a network.
struct Rollouts {};

struct OwnNetwork {
  std::shared_ptr<const Model> model;
  /// Empty for a model that is shipped, or only in memory.
  Path file{};
};

/// A network that lies outside Orbital, such as a function in Python.
struct ForeignNetwork {
  const Game* game = nullptr;
  EvaluatorFactory evaluators;
  /// Whether equal positions get equal answers, which can then be kept.
  bool is_cached = true;
  /// Of its answers in some fixed positions, which stand in for weights that Orbital cannot see.
  std::string answers_checksum{};
};

struct TreeSearch {
  SearchOptions options{};
  std::variant<Rollouts, OwnNetwork, ForeignNetwork> evaluator{};
};

/// A player that only chooses steps, such as `random` or `alphabeta`.
struct SimplePlayer {
  std::function<PlayerFactory(const Game&, const Resources&)> make;
};

struct PerfectPlay {
  /// For each step.
  std::optional<double> seconds{};

  std::unique_ptr<Solver> solver(const Game& game, std::size_t memory_bytes) const;
};

struct OutsideEngine {
  /// The program and its arguments.
  std::vector<std::string> command;
  std::function<PlayerFactory(const Game&)> make;
};

/// A player with all that it needs to play. `resolve` makes one from a name.
struct PlayerSpec {
  std::string name;
  std::variant<TreeSearch, SimplePlayer, PerfectPlay, OutsideEngine> kind;
  /// Its options as text, without the name. They go into its checksum.
  std::string settings{};

  /// Null if it is of another kind. `Kind` may also be that of a tree search's evaluator.
  template <class Kind>
  const Kind* as() const {
    if constexpr (std::is_constructible_v<decltype(kind), Kind>) {
      return std::get_if<Kind>(&kind);
    } else {
      return search() != nullptr ? std::get_if<Kind>(&as<TreeSearch>()->evaluator) : nullptr;
    }
  }
  template <class Kind>
  bool is() const {
    return as<Kind>() != nullptr;
  }

  /// Null unless it searches a tree.
  const SearchOptions* search() const;
  SearchOptions* search();
  /// Null, and empty, unless it has a network of Orbital's own.
  std::shared_ptr<const Model> model() const;
  Path model_file() const;
  /// The game that its network knows, or null.
  const Game* own_game() const;
  bool gives_values() const { return is<TreeSearch>() || is<PerfectPlay>(); }
};

PlayerSpec model_player(OwnNetwork network, const SearchOptions& options = {},
                        std::string name = "");
/// The player `mcts`.
PlayerSpec rollout_player(SearchOptions options = {});

/// Equal for players with the same settings and weights, whatever they are called.
std::string player_checksum(const PlayerSpec& spec);

/// A checkpoint, ready to run in any back end.
std::shared_ptr<const Model> load_model(const Path& file);

/// The part of a model's memory that goes to its evaluation cache.
std::size_t cache_bytes(const Resources& resources);
/// For a player that searches a tree. Throws an InputError if its model cannot play `game`.
SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources);
PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources);

}  // namespace orbital
