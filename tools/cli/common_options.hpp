#pragma once

#include <optional>
#include <string>

#include "core/state.hpp"
#include "tools/cli/command.hpp"
#include "training/players/resources.hpp"

namespace orbital {

/// What `--help` says of players.
std::string players_help();

void declare_json(Arguments& arguments, bool& json);
void declare_threads(Arguments& arguments, int& threads);

/// `--seed`, `--threads`, `--device` and `--memory`.
struct ComputeOptions : Compute {
  void declare(Arguments& arguments);
};

/// `--game`, `--position`, `--record` and `--moves`.
struct PositionOptions {
  std::optional<std::string> game_name;
  std::optional<std::string> position;
  std::optional<std::string> moves;
  std::optional<std::string> record;

  bool is_given() const { return position || moves || record; }

  void declare(Arguments& arguments);
  void declare_game(Arguments& arguments);

  /// The game that was named, else `fallback`, which may be null.
  const Game* game_or(const Game* fallback) const;
  /// These throw an InputError if there is no game.
  State state(const Game* fallback = nullptr) const;
  State unfinished_state(const Game* fallback) const;
};

}  // namespace orbital
