#include "search/solver/table.hpp"

#include <cmath>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/machine.hpp"
#include "core/support/text.hpp"
#include "search/solver/kinds.hpp"
#include "search/solver/neutron/retrograde.hpp"
#include "search/solver/neutron/table_reader.hpp"
#include "search/solver/neutron/table_writer.hpp"

namespace orbital {
namespace {

constexpr double kWritingShare = 0.03;

const TableVariant& variant_of(const Game& game) { return *special_solver_of(game)->table; }

double gigabytes(std::uint64_t bytes) { return static_cast<double>(bytes) / 1e9; }

NeutronBoard board_of(const Game& game) {
  if (!uses_table(game)) {
    throw InputError(game.name() +
                     " needs no table: only neutron and bobail at size=5 have one, and `solve` "
                     "searches each position of other games");
  }
  return NeutronBoard(game);
}

void expect_memory(const NeutronBoard& board) {
  const std::uint64_t needed = Retrograde::memory_needed(board);
  if (const auto available = free_memory(); available && *available < needed) {
    throw std::runtime_error(
        fmt::format("building the table needs {:.1f} GB of memory, but only {:.1f} GB is available",
                    gigabytes(needed), gigabytes(*available)));
  }
}

void expect_disk(const NeutronBoard& board, const Path& folder) {
  const std::uint64_t needed = TableWriter::bytes_bound(board);
  std::error_code unknown;
  if (const auto disk = space(folder, unknown); !unknown && disk.available < needed) {
    throw std::runtime_error(
        fmt::format("the table may take up to {:.1f} GB, but {} has only {:.1f} GB free\n"
                    "ORBITAL_CACHE can name another folder",
                    gigabytes(needed), quote(folder.string()), gigabytes(disk.available)));
  }
}

void make_folder(const Path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("cannot make {}: {}\nORBITAL_CACHE can name another folder",
                                 quote(folder.string()), error.message()));
  }
}

}  // namespace

bool uses_table(const Game& game) {
  const SpecialSolver* special = special_solver_of(game);
  return special != nullptr && special->table;
}

Path table_path(const Game& game) {
  return cache_folder() / "tables" / (board_of(game).name() + ".table");
}

TableSummary build_table(const Game& game, int threads, const OnProgress& progress) {
  const NeutronBoard board = board_of(game);
  const Path path = table_path(game);
  expect_memory(board);
  make_folder(path.parent_path());
  expect_writable(partial_path(path));
  TableWriter writer(board, path);
  expect_disk(board, path.parent_path());

  Retrograde solution(board);
  const double sweep_scale = variant_of(game).sweep_scale;
  const auto report_sweep = [&](double part) {
    const double sweeps = solution.sweeps() - 1 + part;
    progress((1 - kWritingShare) * (1 - std::exp(-sweeps / sweep_scale)),
             fmt::format("sweep {}", solution.sweeps()));
  };
  for (bool more = true; more;) more = solution.sweep(threads, report_sweep);
  writer.write(solution, [&](double part) { progress(1 - kWritingShare * (1 - part), "writing"); });
  progress(1, "done");
  return TableReader(board, path, table_advice(game)).summary();
}

std::optional<TableSummary> find_table(const Game& game) {
  const Path path = table_path(game);
  std::error_code ignored;
  if (!exists(path, ignored)) return std::nullopt;
  const NeutronBoard board(game);
  return TableReader(board, path, table_advice(game)).summary();
}

std::string table_advice(const Game& game) {
  return fmt::format(
      "`orbital solve --game {} --table` builds it, in about {} CPU-minutes shared among the "
      "cores, with up to {:.1f} GB of memory and about {:.1f} GB of disk",
      game.name(), variant_of(game).cpu_minutes,
      gigabytes(Retrograde::memory_needed(board_of(game))), variant_of(game).file_gigabytes);
}

}  // namespace orbital
