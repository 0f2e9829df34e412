#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/game.hpp"

namespace orbital {

/// Positions, each stored whole and once, with the steps between them and what is proven of them.
class PositionGraph {
 public:
  using Id = std::uint32_t;

  struct Node {
    /// By side: the outcome that he can make sure of, and when that was proven. A step to the
    /// earliest proof makes progress.
    std::array<std::uint32_t, 2> since{};
    std::array<std::int8_t, 2> sure{-1, -1};
    Side mover = Side::White;
    /// White's outcome if play stopped here.
    std::int8_t lead = 0;
    std::uint32_t first_child = 0;
    /// 0 until it is expanded.
    std::uint32_t child_count = 0;
    /// Its place in the list of whoever walks the graph.
    std::uint32_t mark = 0;

    bool is_settled() const { return sure[0] + sure[1] == 0; }
  };

  /// `bytes` includes what a retrograde analysis of the whole graph takes.
  PositionGraph(const Game& game, std::size_t bytes);

  Node& operator[](Id id) { return nodes_[id]; }
  std::span<const Id> children(Id id) const {
    return std::span(children_).subspan(nodes_[id].first_child, nodes_[id].child_count);
  }
  bool is_full() const;

  /// The node after a step. All endings with one winner share a node.
  Id after(const Game::Word* position, Action action);
  /// Adds the children of these nodes, or settles one that wins at once. Returns how many steps
  /// it played.
  std::int64_t expand(std::span<const Id> ids, int threads);

 private:
  struct Step {
    std::uint32_t key;
    Side mover;
    /// White's outcome, if it ends the game.
    std::optional<std::int8_t> ending;
  };
  /// One thread's share of an expansion.
  struct Found {
    std::vector<Game::Word> positions;
    std::vector<Step> steps;
    std::vector<int> counts;
  };

  Step play(const Game::Word* position, Action action, Game::Word* next) const;
  void find_steps(Id id, Found& found) const;
  Id add(const Step& step, const Game::Word* position);
  std::size_t slot_of(std::uint32_t key) const { return key & (slots_.size() - 1); }
  void grow_slots();

  const Game& game_;
  std::size_t words_;
  std::size_t bytes_;
  std::vector<Node> nodes_;
  std::vector<Game::Word> positions_;
  std::vector<Id> children_;
  struct Slot {
    std::uint32_t key = 0;
    Id id = 0;  ///< 0 while it is free, as that node is an ending.
  };
  std::vector<Slot> slots_;
  std::vector<Found> found_;
};

}  // namespace orbital
