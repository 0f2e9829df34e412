#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/game.hpp"
#include "core/support/files.hpp"
#include "core/support/progress.hpp"

namespace orbital {

/// A table of Neutron or Bobail. The counts are of positions in phase `neutron`, from the mover's
/// side, with the neutron off the home rows, reachable or not.
struct TableSummary {
  Path path;
  std::uint64_t bytes = 0;
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  int sweeps = 0;

  bool operator==(const TableSummary&) const = default;
};

/// Whether the game's solver reads a table. The other functions throw an InputError if not.
bool uses_table(const Game& game);

/// Where the game's table is or would be, in `cache_folder()`.
Path table_path(const Game& game);

/// Solves the game and writes its table, replacing any that is there. Throws before it starts if
/// memory or disk space is short, or if another process is building the same table. An exception
/// from `progress` abandons the build.
TableSummary build_table(const Game& game, int threads,
                         const OnProgress& progress = ignore_progress);

/// The summary of the game's table, unless it is missing. Throws an InputError if its header is
/// damaged, or if the file is truncated or foreign.
std::optional<TableSummary> find_table(const Game& game);

/// The command that builds the game's table, and what that costs, for a message.
std::string table_advice(const Game& game);

}  // namespace orbital
