#pragma once

#include <variant>

#include "core/solver.hpp"
#include "nn/inference/inference.hpp"
#include "search/players/searcher.hpp"
#include "training/players/resources.hpp"

namespace orbital {

struct SearchOptions {
  std::optional<std::int64_t> simulations{};
  std::optional<std::int64_t> milliseconds{};
  std::optional<Selection> selection{};
  std::optional<float> exploration{};
  std::optional<float> temperature{};
  bool proofs = true;
  std::optional<BackendKind> backend{};
  std::optional<float> resign_below{};
};

/// Random playouts can evaluate positions in place of a network.
struct Rollouts {};

struct OwnNetwork {
  std::shared_ptr<const Model> model;
  /// A model that is shipped, or only in memory, has no file.
  Path file{};
  /// A model that has moved to another board still answers for this game's komi.
  const Game* trained_on = nullptr;
};

/// A foreign network runs outside Orbital, as a function in Python does.
struct ForeignNetwork {
  const Game* game = nullptr;
  EvaluatorFactory evaluators;
  /// Answers may be cached only if equal positions get equal answers.
  bool is_cached = true;
  /// The answers in some fixed positions stand in for weights that Orbital cannot see.
  std::string answers_checksum{};
};

struct TreeSearch {
  SearchOptions options{};
  std::variant<Rollouts, OwnNetwork, ForeignNetwork> evaluator{};
};

/// A simple player, such as `random` or `alphabeta`, chooses steps and gives no values.
struct SimplePlayer {
  std::function<PlayerFactory(const Game&, const Resources&)> make;
};

struct PerfectPlay {
  /// The limit applies to each step.
  std::optional<double> seconds{};

  std::unique_ptr<Solver> solver(const Game& game, std::size_t memory_bytes) const;
};

struct OutsideEngine {
  /// Holds the program and its arguments.
  std::vector<std::string> command;
  std::function<PlayerFactory(const Game&)> make;
};

/// A spec holds all that a player needs to play. `resolve` makes one from a name.
struct PlayerSpec {
  std::string name;
  std::variant<TreeSearch, SimplePlayer, PerfectPlay, OutsideEngine> kind;
  /// The player's options, as text and without its name, go into its checksum.
  std::string settings{};

  /// Returns null for another kind. `Kind` may also be that of a tree search's evaluator.
  template <class Kind>
  const Kind* as() const {
    if constexpr (std::is_constructible_v<decltype(kind), Kind>) {
      return std::get_if<Kind>(&kind);
    } else {
      return is<TreeSearch>() ? std::get_if<Kind>(&as<TreeSearch>()->evaluator) : nullptr;
    }
  }
  template <class Kind>
  bool is() const {
    return as<Kind>() != nullptr;
  }

  /// The player must search a tree.
  const SearchOptions& search() const { return std::get<TreeSearch>(kind).options; }
  SearchOptions& search() { return std::get<TreeSearch>(kind).options; }
  /// Both results are empty unless the player has a network of Orbital's own.
  std::shared_ptr<const Model> model() const {
    return is<OwnNetwork>() ? as<OwnNetwork>()->model : nullptr;
  }
  Path model_file() const { return is<OwnNetwork>() ? as<OwnNetwork>()->file : Path(); }
  /// Returns the game of the player's network, or null.
  const Game* own_game() const;
  bool gives_values() const { return is<TreeSearch>() || is<PerfectPlay>(); }
};

PlayerSpec model_player(OwnNetwork network, const SearchOptions& options = {},
                        std::string name = "");
/// Moves the player's network to the board of `game`, with a warning, if it was trained on another.
/// Throws an InputError if it cannot move.
PlayerSpec on_board_of(const Game& game, PlayerSpec spec);
/// Returns the player `mcts`.
PlayerSpec rollout_player(SearchOptions options = {});

/// Players with the same settings and weights have the same checksum, whatever their names.
std::string player_checksum(const PlayerSpec& spec);

/// Works like `load_checkpoint`, but the model is ready to run in any back end.
std::shared_ptr<const Model> load_model(const Path& file, const Game* fallback = nullptr);

/// Returns the part of a model's memory that goes to its evaluation cache.
std::size_t cache_bytes(const Resources& resources);
/// The player must search a tree. Throws an InputError if its model cannot play `game`.
SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources);
PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources);

}  // namespace orbital
