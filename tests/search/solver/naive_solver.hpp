#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// Lists every position that can follow the one it is asked about, and passes over them until no
/// more can be shown won or lost. The rest are draws. It knows no history, so it serves only
/// where none counts.
class NaiveSolver {
 public:
  explicit NaiveSolver(const Game& game) : game_(game) {}

  int value(const PositionText& text) {
    const Node& node = nodes_[solve(text)];
    return node.value_for(node.mover);
  }

  /// By the step's name.
  std::map<std::string, int> outcomes(const State& state) {
    const Node& node = nodes_[solve(state.position_text())];
    const ActionList legal = state.legal_actions();
    std::map<std::string, int> found;
    for (int i = 0; i < legal.size(); ++i) {
      found[state.step_name(legal[i])] = nodes_[node.next[i]].value_for(node.mover);
    }
    return found;
  }

 private:
  using Position = std::array<Game::Word, 4>;

  struct Hash {
    std::size_t operator()(const Position& words) const {
      return scramble(words[0] + 3 * words[1] + 5 * words[2] + 7 * words[3]);
    }
  };

  struct Node {
    Position position;
    Side mover;
    std::optional<Side> winner{};
    std::vector<std::size_t> next{};

    int value_for(Side side) const { return Result{winner, ""}.value_for(side); }
  };

  std::size_t node_of(const Position& position) {
    const auto [place, is_new] = numbers_.try_emplace(position, nodes_.size());
    if (is_new) nodes_.push_back({position, Side::White});
    return place->second;
  }

  void expand(std::size_t number) {
    const Position position = nodes_[number].position;
    const Game::Status status = game_.status(position.data());
    nodes_[number].mover = status.mover;
    if (status.result) {
      nodes_[number].winner = status.result->winner;
      return;
    }
    ActionList legal;
    game_.legal_actions(position.data(), legal);
    nodes_[number].next.reserve(legal.size());
    for (const Action action : legal) {
      Position after{};
      game_.play(position.data(), action, after.data());
      const std::size_t next = node_of(after);
      nodes_[number].next.push_back(next);
    }
  }

  bool settle(Node& node) const {
    if (node.winner || node.next.empty()) return false;
    int best = -1;
    for (const std::size_t next : node.next) {
      best = std::max(best, nodes_[next].value_for(node.mover));
    }
    if (best != 0) node.winner = best > 0 ? node.mover : opponent(node.mover);
    return best != 0;
  }

  std::size_t solve(const PositionText& text) {
    Position position{};
    game_.parse(text, position.data());
    const std::size_t first_new = nodes_.size();
    const std::size_t root = node_of(position);
    for (std::size_t number = first_new; number < nodes_.size(); ++number) expand(number);
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t number = nodes_.size(); number > first_new; --number) {
        changed = settle(nodes_[number - 1]) || changed;
      }
    }
    return root;
  }

  const Game& game_;
  std::vector<Node> nodes_;
  std::unordered_map<Position, std::size_t, Hash> numbers_;
};

}  // namespace orbital
