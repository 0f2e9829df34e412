#pragma once

#include <optional>
#include <string>

#include "core/parallel.hpp"
#include "core/state.hpp"
#include "tools/command.hpp"
#include "training/match/players.hpp"

namespace orbital {

void declare_json(Arguments& arguments, bool& json);
void declare_threads(Arguments& arguments, int& threads);

/// `--seed`, `--threads`, `--device` and `--memory`.
struct ComputeOptions {
  std::optional<std::int64_t> given_seed;
  int threads = available_threads();
  std::string device = "cpu";
  std::int64_t memory_mb = 1024;

  void declare(Arguments& arguments);
  std::uint64_t seed() const { return given_seed.value_or(1); }
  /// The share of one of `players`, of which `copies` search at once.
  Resources resources(int copies, int players = 1) const;
};

/// `--game`, `--position` and `--moves`.
struct PositionOptions {
  std::optional<std::string> game_name;
  std::optional<std::string> position;
  std::optional<std::string> moves;

  void declare(Arguments& arguments);
  void declare_game(Arguments& arguments);

  /// The game that was named, else `fallback`, which may be null.
  const Game* game_or(const Game* fallback) const;
  /// These throw an InputError if there is no game.
  State state(const Game* fallback = nullptr) const;
  State unfinished_state(const Game* fallback) const;
};

}  // namespace orbital
