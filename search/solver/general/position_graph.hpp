#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/solver/bare_position.hpp"

namespace orbital {

/// With how many turns left a side is sure of a goal, which is a win or at least a draw. The game
/// may stop in a position if repetition or the turn limit would give the side its goal there.
struct Guarantee {
  static constexpr std::uint16_t kEndless = 65535;
  /// Larger counts of turns are cut to this, so it also stands for a game without a limit.
  static constexpr std::uint16_t kMostTurns = kEndless - 1;

  /// The side is sure with at least so many turns. It can force an ending that will do, or reach a
  /// position that it holds for ever, and it returns to no position on the way.
  std::uint16_t needs = kEndless;
  /// The side is sure with fewer than so many turns, since it keeps play where the game may stop.
  std::uint16_t holds = 0;

  static constexpr Guarantee always() { return {0, kEndless}; }
};

/// Positions, each stored whole and once, with the steps between them and what is proven of them.
class PositionGraph {
 public:
  using Id = std::uint32_t;

  struct Node {
    /// They are indexed by side and then by goal, which is 0 for a draw and 1 for a win.
    std::array<std::array<Guarantee, 2>, 2> guarantees{};
    Side mover = Side::White;
    /// White's outcome if play stopped here.
    std::int8_t lead = 0;
    std::uint32_t first_child = 0;
    /// It is 0 until the node is expanded.
    std::uint32_t child_count = 0;
    /// The node's place in the list of whoever walks the graph.
    std::uint32_t mark = 0;

    Guarantee& guarantee(Side side, int goal) { return guarantees[index_of(side)][goal]; }
    const Guarantee& guarantee(Side side, int goal) const {
      return guarantees[index_of(side)][goal];
    }
  };

  /// A turn to a position that `state` has repeated ends the game or is left out, as the rules say.
  /// `bytes` includes what a retrograde analysis of the whole graph takes.
  PositionGraph(const State& state, std::size_t bytes);

  Node& operator[](Id id) { return nodes_[id]; }
  std::span<const Id> children(Id id) const {
    return std::span(children_).subspan(nodes_[id].first_child, nodes_[id].child_count);
  }
  /// All endings with one winner share a node.
  static bool is_ending(Id id) { return id < 3; }
  bool is_full() const;
  const RepeatedPositions& repeated() const { return repeated_; }
  bool forbids_repetition() const {
    return game_.history_rules().repetition == Repetition::Forbidden;
  }
  /// Whether a side gets its goal if it can keep play at this node and others like it. Where
  /// repetition is forbidden it cannot count on that, because it may run out of legal steps.
  bool may_stop(const Node& node, Side side, int goal) const {
    return !forbids_repetition() && (side == Side::White ? node.lead : -node.lead) >= goal;
  }

  /// The node of a state that is not finished. It is added if it is new.
  Id node_of(const State& state);
  /// Adds the children of these nodes, or only one that wins at once. It returns how many steps it
  /// played.
  std::int64_t expand(std::span<const Id> ids, int threads);
  /// By side, the outcome that the graph proves for a state that is not finished. The state must
  /// have repeated at least the positions of `repeated()`.
  std::array<int, 2> sure_outcomes(const State& state) const;

 private:
  struct Step {
    std::uint32_t key;
    Side mover;
    /// White's outcome, if the step ends the game.
    std::optional<std::int8_t> ending;
  };
  /// One thread's share of an expansion.
  struct Found {
    std::vector<Game::Word> positions;
    std::vector<Step> steps;
    std::vector<int> counts;
  };
  struct Slot {
    std::uint32_t key = 0;
    Id id = 0;  ///< It is 0 while the slot is free, as that node is an ending.
  };

  std::int8_t lead_in(const Game::Word* position) const;
  std::optional<Step> play(Id id, Action action, Game::Word* next) const;
  void find_steps(Id id, Found& found) const;
  std::uint32_t key_of(const Game::Word* position) const {
    return static_cast<std::uint32_t>(position_key({position, words_}).bits);
  }
  std::size_t first_slot(std::uint32_t key) const { return key & (slots_.size() - 1); }
  std::size_t slot_of(std::uint32_t key, const Game::Word* position) const;
  const Node* find(std::span<const Game::Word> position) const;
  Id add(const Step& step, const Game::Word* position);
  void grow_slots();

  const Game& game_;
  RepeatedPositions repeated_;
  std::size_t words_;
  std::size_t bytes_;
  std::vector<Node> nodes_;
  std::vector<Game::Word> positions_;
  std::vector<Id> children_;
  std::vector<Slot> slots_;
  std::vector<Found> found_;
};

}  // namespace orbital
