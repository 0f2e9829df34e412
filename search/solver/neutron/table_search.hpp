#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "search/solver/bare_position.hpp"
#include "search/solver/neutron/table_reader.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// Finds out which wins of a table survive a state's history and its turn limit. Both rules end a
/// game in a draw, so they can only turn a win into a draw. The quickest win returns to no
/// position, so a win survives exactly if it can be forced in time without meeting a repeated
/// position.
class TableSearch {
 public:
  /// A step with its outcome in the table, which knows no history.
  struct Step {
    Action action = 0;
    Side mover = Side::White;
    int outcome = 0;
    /// For a win or a loss, the winner needs from `depth - 2` to `depth` turns after this step. It
    /// is 0 for a draw, and for a step that ends the game.
    int depth = 0;
    BarePosition next;
    Side next_mover = Side::White;

    /// Larger is better for the mover: sooner wins, and later losses.
    std::pair<int, int> merit() const { return {outcome, -outcome * depth}; }
  };
  struct Stopped : std::exception {};

  TableSearch(const TableReader& table, const State& state, Allowance& allowance);

  /// The steps of the state, as the table has them.
  const Step& step(Action action) const;
  /// The depth of the table's win or loss by this step if it survives, or else nothing. It throws
  /// `Stopped` if it needs more than so many positions.
  std::optional<int> surviving_depth(Action action, std::int64_t positions);

 private:
  static constexpr int kNoLimit = 1 << 30;

  /// What is known of a position that the table gives to one side.
  struct Known {
    int fails_with_turns = 0;
    int wins_with_turns = kNoLimit + 1;
    int depth = 0;
  };

  std::vector<Step> steps_at(const Game::Word* position, Side mover) const;
  std::optional<int> depth_after(const Step& step, int turns_left, int ply);
  std::optional<int> search(const Step& step, int turns_left, int ply);

  const Game& game_;
  const TableReader& table_;
  Allowance& allowance_;
  int turns_left_;
  RepeatedPositions repeated_;
  /// By side, the least depth of a repeated position that the table gives to that side. Depths fall
  /// along a win, so one that starts no deeper cannot meet a repeated position.
  std::array<int, 2> least_repeated_depth_{kNoLimit, kNoLimit};
  std::vector<Step> steps_;
  std::map<BarePosition, Known> known_;
  std::int64_t end_ = 0;
};

}  // namespace orbital
