#include <algorithm>
#include <array>

#include "search/solver/bounds_table.hpp"
#include "search/solver/connect4/connect4_board.hpp"
#include "search/solver/kinds.hpp"
#include "search/solver/step_bounds.hpp"

namespace orbital {
namespace {

/// Later in a game, a search seldom meets a position's mirror image, and looking costs time.
constexpr int kMirroredPieces = 12;
constexpr int kQuickEmptyCells = 32;

class Connect4Solver final : public Solver {
 public:
  Connect4Solver(const Game& game, const SolverLimits& limits)
      : limits_(limits),
        board_(game.layout().columns, game.layout().rows),
        table_(limits.memory_bytes) {
    const int width = board_.width();
    for (int i = 0; i < width; ++i) {
      centre_first_[i] = board_.column(width / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2));
    }
  }

  std::vector<StepOutcome> outcomes(const State& state) override {
    const Position position = board_.read(state.position_text());
    const auto prove = [&](Action action, int goal, std::int64_t positions) -> std::optional<bool> {
      // Without a limit every step is settled in the end, so none need wait for another.
      last_node_ = limits_.is_unlimited() ? kNoLastNode : nodes_ + positions;
      try {
        return drop_reaches(position, drop_of(state, position, action), goal);
      } catch (const Stopped&) {
        return std::nullopt;
      }
    };
    std::vector<StepBounds> steps = unproven_steps(state);
    settle_in_rounds(steps, Wanted::EveryStep, allowance_.emplace(limits_), prove);
    return settled_steps(steps);
  }

  double value(const State& state) override try {
    if (state.finished()) return state.result()->value_for(state.to_move());
    allowance_.emplace(limits_);
    last_node_ = kNoLastNode;
    const Position position = board_.read(state.position_text());
    if (reaches(position, 1)) return 1;
    return reaches(position, 0) ? 0 : -1;
  } catch (const Stopped&) {
    throw Unsolved(state);
  }

  /// Every drop is progress, so only a win at once, or a loss at once, sets a step apart.
  Action best_step(const State& state, Random& random) override try {
    const Position position = board_.read(state.position_text());
    const ActionList legal = state.legal_actions();
    std::vector<Action> actions(legal.begin(), legal.end());
    random.shuffle(actions);
    const Bitboard wins = winning_drops(position);
    const Bitboard wanted = wins != 0 ? wins : board_.safe_drops(position, enemy_threats(position));
    const int best = value(state);
    for (const Action action : actions) {
      const Bitboard drop = drop_of(state, position, action);
      if ((drop & wanted) != 0 && (best < 0 || drop_reaches(position, drop, best))) return action;
    }
    return actions.front();
  } catch (const Stopped&) {
    throw Unsolved(state);
  }

  bool is_quick(const State& state) const override {
    return std::popcount(board_.empty(board_.read(state.position_text()))) <= kQuickEmptyCells;
  }

 private:
  using Position = Connect4Board::Position;
  static constexpr std::uint64_t kNoLastNode = UINT64_MAX;
  static constexpr int kNodesEachCheck = 4096;

  struct Stopped : std::exception {};

  struct Child {
    Position position;
    Bitboard enemy_threats;
    BoundsTable::Key key;
    int promise;
  };
  using Children = std::array<Child, Connect4Board::kMaxWidth>;

  Bitboard drop_of(const State& state, const Position& position, Action action) const {
    return board_.playable(position) & board_.column(std::stoi(state.step_name(action)) - 1);
  }
  Bitboard winning_drops(const Position& position) const {
    return board_.threats(position.own, board_.playable(position));
  }
  Bitboard enemy_threats(const Position& position) const {
    return board_.threats(position.enemy, board_.empty(position));
  }
  BoundsTable::Key key_of(const Position& position) const {
    const std::uint64_t key = Connect4Board::key(position);
    if (std::popcount(position.pieces()) > kMirroredPieces) return {key};
    return {std::min(key, board_.mirrored(key))};
  }

  /// Whether the mover gets at least `goal`, which is 0 or 1. If he does not, his opponent gets at
  /// least `1 - goal`: this is alpha-beta with a null window.
  bool reaches(const Position& position, int goal) {
    if (winning_drops(position) != 0) return true;
    if (board_.empty(position) == 0) return goal == 0;
    return search({position, enemy_threats(position), key_of(position), 0}, goal);
  }
  bool drop_reaches(const Position& position, Bitboard drop, int goal) {
    return (winning_drops(position) & drop) != 0 || !reaches(position.after(drop), 1 - goal);
  }

  /// Lists the positions after `drops`, those that leave the mover most threats first.
  int list_children(const Position& position, Bitboard drops, Children& children) const {
    int count = 0;
    for (int i = 0; i < board_.width(); ++i) {
      const Bitboard drop = drops & centre_first_[i];
      if (drop == 0) continue;
      const Position next = position.after(drop);
      const BoundsTable::Key key = key_of(next);
      table_.prefetch(key);
      const Bitboard threats = enemy_threats(next);
      const int promise = std::popcount(threats);
      int place = count++;
      for (; place > 0 && children[place - 1].promise < promise; --place) {
        children[place] = children[place - 1];
      }
      children[place] = {next, threats, key, promise};
    }
    return count;
  }

  /// As `reaches`, where the board is not full and the mover cannot make four at once.
  bool search(const Child& node, int goal) {
    const Position& position = node.position;
    const std::uint64_t nodes_before = nodes_++;
    if (nodes_ % kNodesEachCheck == 0) {
      allowance_->spend(kNodesEachCheck);
      if (allowance_->is_spent() || nodes_ > last_node_) throw Stopped();
    }
    const Bitboard drops = board_.safe_drops(position, node.enemy_threats);
    if (drops == 0) return false;
    if (std::popcount(board_.empty(position)) <= 2) return goal == 0;
    if (board_.upper_bound(position, node.enemy_threats) < goal) return false;
    const BoundsTable::Bounds known = table_.find(node.key);
    if (known.lower >= goal || known.upper < goal) return known.lower >= goal;

    Children children;
    const int count = list_children(position, drops, children);
    // A step that is known to do spares the search of those before it.
    bool reached = false;
    for (int i = 0; i < count && !reached; ++i) {
      reached = -board_.upper_bound(children[i].position, children[i].enemy_threats) >= goal;
    }
    for (int i = 0; i < count && !reached; ++i) {
      reached = -table_.find(children[i].key).upper >= goal;
    }
    for (int i = 0; i < count && !reached; ++i) reached = !search(children[i], 1 - goal);
    table_.add(node.key, BoundsTable::Bounds::of(goal, reached), nodes_ - nodes_before);
    return reached;
  }

  SolverLimits limits_;
  std::optional<Allowance> allowance_;
  std::uint64_t last_node_ = kNoLastNode;
  Connect4Board board_;
  BoundsTable table_;
  std::array<Bitboard, Connect4Board::kMaxWidth> centre_first_{};
  std::uint64_t nodes_ = 0;
};

}  // namespace

bool fits_connect4_solver(const Game& game) {
  const Layout& board = game.layout();
  const int max_turns = game.history_rules().max_turns;
  return board.columns <= Connect4Board::kMaxWidth && board.columns * (board.rows + 1) <= 64 &&
         (max_turns == 0 || max_turns >= board.cells()) && !game.reads_earlier_boards();
}

std::unique_ptr<Solver> make_connect4_solver(const Game& game, const SolverLimits& limits) {
  return std::make_unique<Connect4Solver>(game, limits);
}

}  // namespace orbital
