#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/records/record.hpp"

namespace orbital {

/// Plays the main line of the record's tree from its state, for as long as the rules allow. Returns
/// the cause if it stops early.
std::optional<std::string> play_main_line(GameRecord& record);

/// Finds the lines of a record's tree that can be played, and adds to them. It never removes a
/// node.
class Variations {
 public:
  using Line = std::vector<Action>;

  /// Makes the record's steps the main line of its tree, and notes who makes each step. The record
  /// must outlive this object.
  explicit Variations(GameRecord& record);

  /// Adds the steps of a legal line that the tree lacks. Returns the node of its last step, which
  /// lasts until the next call.
  GameNode& add(std::span<const Action> line);

  /// Lists the record's steps, and then other lines to their ends, in the order of the tree.
  std::vector<Line> lines(std::size_t most) const;
  /// Gives the comment at the start of one of the tree's lines, and that after each step.
  std::vector<std::string> comments(const Line& line) const;

 private:
  /// A place is what a line of steps leads to. A pass that a file leaves out has one, but no node.
  struct Place {
    int parent = 0;
    Action action = 0;
    /// The first node has the step, and the last is the one that later steps follow.
    int first_node = 0;
    int last_node = 0;
    std::string comment{};
    std::map<Action, int> next{};
  };

  void index_tree();
  int enter(int place, int node);
  int place_after(int place, Action action);
  int place_at_end_of(std::span<const Action> line);
  Line line_to(int place) const;
  void go_to(int place);

  GameTree* tree_;
  Line main_line_;
  std::vector<Place> places_{1};
  State state_;
  /// Holds the place at the start of `state_`, and that after each of its steps.
  std::vector<int> path_{0};
};

}  // namespace orbital
