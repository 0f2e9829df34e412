#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/basics.hpp"

namespace orbital {

struct GameNode {
  /// A node without a step holds only a comment or properties, as the root does.
  std::string step{};
  /// SGF says who makes each step, and so can leave passes out.
  std::optional<Side> mover{};
  std::string comment{};
  /// These have the names that SGF gives them, and are kept whether Orbital knows them or not.
  std::map<std::string, std::vector<std::string>> properties{};
  int parent = -1;
  /// The first child goes on with the line, and the others begin variations.
  std::vector<int> children{};

  bool sets_up_stones() const;
};

/// Holds a game as it was written down, with any steps that the rules refuse. Node 0 is the root.
class GameTree {
 public:
  bool empty() const { return nodes_.empty(); }
  int size() const { return static_cast<int>(nodes_.size()); }
  const GameNode& operator[](int node) const { return nodes_[node]; }
  GameNode& operator[](int node) { return nodes_[node]; }

  /// Adds a last child of `parent`, or with -1 the root, and returns its number.
  int add(int parent, GameNode node = {});
  /// Adds a node between `parent` and all its children.
  int insert_below(int parent, GameNode node);
  /// Makes the main line pass through `node`.
  void promote(int node);

  std::vector<int> main_line() const;
  /// Lists every node before its children, and those in their order.
  std::vector<int> preorder() const;
  /// Finds the main line's first node with a property, as editors put a game's facts in any.
  std::optional<int> holder_of(const std::string& property) const;
  /// Returns that node's first value on one line, unless it is blank.
  std::optional<std::string> fact(const std::string& property) const;
  /// Play starts from this node: the last before the main line's steps to set up stones, or else
  /// the root.
  int start_node() const;

 private:
  std::vector<GameNode> nodes_;
};

}  // namespace orbital
