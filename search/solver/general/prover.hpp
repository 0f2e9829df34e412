#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "search/solver/bare_position.hpp"
#include "search/solver/bounds_table.hpp"
#include "search/solver/solver.hpp"

namespace orbital {

/// Alpha-beta with a null window over win, draw and loss, for games whose history does not count.
/// The game's heuristic only orders the steps. One object serves one thread, and one position.
class alignas(64) Prover {
 public:
  /// A longer line is left open, which bounds the stack.
  static constexpr int kDeepest = 400;

  /// The threads of one solver share this.
  struct Knowledge {
    explicit Knowledge(std::size_t table_bytes) : table(table_bytes) {}

    BoundsTable table;
    /// The keys that are being searched. Other threads take those last (Weill 1996, "The ABDADA
    /// distributed minimax search algorithm").
    std::array<std::atomic<std::uint64_t>, 4096> busy{};
  };

  /// Whether a step gets its maker at least `goal`, which is 0 or 1.
  struct Question {
    Action action = 0;
    int goal = 0;
    /// How many more steps to look ahead.
    int depth = 0;
    /// It gives up once the allowance has spent so many positions.
    std::int64_t end = 0;
    /// It is null unless other threads work on the same question.
    const std::atomic<bool>* is_answered = nullptr;
  };

  Prover(const State& state, Knowledge& knowledge, Allowance& allowance);

  std::optional<bool> prove(const Question& question);

 private:
  enum class Proof { No, Yes, Open };

  struct Node {
    const Game::Word* position;
    Side mover;
    BoundsTable::Key key{};
    Action action = 0;
    float promise = 0;
  };

  /// The working space of one distance from the root.
  struct Level {
    std::vector<Game::Word> positions;
    std::vector<Node> children;
    /// The usual number of positions below a node here. It says how much care a node is worth.
    float effort = 100;
  };

  Game::Word* room(int ply, int positions);
  void count(int positions);
  Proof descend(Node child, Side parent, int goal, int ply);
  Proof search(const Node& node, int goal, int ply);
  Proof try_in_turn(const Node& node, const ActionList& legal, int goal, int ply);
  Proof try_best_first(const Node& node, const ActionList& legal, int goal, int ply);
  void order(Side mover, int ply);
  int estimate(const Game::Word* position, Side mover, int depth, int alpha, int beta, int ply);

  const Game& game_;
  int words_;
  BarePosition root_;
  Side root_mover_;
  Knowledge& knowledge_;
  Allowance& allowance_;
  std::vector<Level> levels_;
  Question question_;
  std::int64_t positions_ = 0;
  std::int64_t reported_ = 0;
  bool is_stopped_ = false;
};

}  // namespace orbital
