#include "core/records/variations.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/input_error.hpp"

namespace orbital {

std::optional<std::string> play_main_line(GameRecord& record) {
  int number = 0;
  for (const int index : record.tree.main_line()) {
    const GameNode& node = record.tree[index];
    if (number > 0 && node.sets_up_stones())
      return fmt::format("stones are added or removed after move {}", number);
    if (node.step.empty()) continue;
    try {
      ++number;
      play_as_recorded(record.state, node.mover, node.step);
    } catch (const InputError& error) {
      return fmt::format("move {}: {}", number, error.what());
    }
  }
  return std::nullopt;
}

Variations::Variations(GameRecord& record)
    : tree_(&record.tree), main_line_(played_actions(record.state)), state_(record.state) {
  state_.rewind(0);
  if (tree_->empty()) tree_->add(-1);
  index_tree();
  tree_->promote(places_[place_at_end_of(main_line_)].last_node);
}

void Variations::index_tree() {
  const int start = tree_->start_node();
  places_[0].first_node = places_[0].last_node = start;
  for (int above = (*tree_)[start].parent; above >= 0; above = (*tree_)[above].parent) {
    const std::string& comment = (*tree_)[above].comment;
    std::string& later = places_[0].comment;
    if (!comment.empty()) later.insert(0, later.empty() ? comment : comment + '\n');
  }
  // The place of each node, or -1 if the rules cannot reach it.
  std::vector<int> place_of(tree_->size(), -1);
  for (const int index : tree_->preorder()) {
    const GameNode& node = (*tree_)[index];
    if (index != start && (index == 0 || place_of[node.parent] < 0 || node.sets_up_stones()))
      continue;
    place_of[index] = index == start ? 0 : enter(place_of[node.parent], index);
    if (place_of[index] < 0 || node.comment.empty()) continue;
    std::string& comment = places_[place_of[index]].comment;
    comment += (comment.empty() ? "" : "\n") + node.comment;
  }
}

/// Returns the place that `node` leads to from `place`, or -1 if its step is illegal.
int Variations::enter(int place, int node) {
  GameNode& written = (*tree_)[node];
  go_to(place);
  try {
    if (!written.step.empty()) play_as_recorded(state_, written.mover, written.step);
  } catch (const InputError&) {
    return -1;
  }
  if (!written.step.empty() && !written.mover && state_.steps() > 0) {
    const Action action = state_.action_at(state_.steps() - 1);
    state_.undo();
    written.mover = state_.to_move();
    state_.play(action);
  }
  const auto known = static_cast<int>(places_.size());
  // The step may have taken back two passes.
  path_.resize(std::max(1, static_cast<int>(path_.size()) - 2));
  while (std::ssize(path_) <= state_.steps())
    path_.push_back(
        place_after(path_.back(), state_.action_at(static_cast<int>(path_.size()) - 1)));

  Place& reached = places_[path_.back()];
  const bool goes_on_in_place = path_.back() == place && reached.last_node == written.parent &&
                                (*tree_)[written.parent].children.front() == node;
  if (path_.back() >= known) reached.first_node = node;
  if (path_.back() >= known || goes_on_in_place) reached.last_node = node;
  return path_.back();
}

int Variations::place_after(int place, Action action) {
  const auto [entry, is_new] = places_[place].next.emplace(action, places_.size());
  const int next = entry->second;
  const int node = places_[place].last_node;
  if (is_new) places_.push_back({place, action, node, node});
  return next;
}

int Variations::place_at_end_of(std::span<const Action> line) {
  go_to(0);
  for (const Action action : line) {
    const bool is_new = !places_[path_.back()].next.contains(action);
    Place& next = places_[path_.emplace_back(place_after(path_.back(), action))];
    if (is_new) {
      next.first_node = next.last_node =
          tree_->add(next.last_node, {state_.step_name(action), state_.to_move()});
    }
    state_.play(action);
  }
  return path_.back();
}

GameNode& Variations::add(std::span<const Action> line) {
  const int place = place_at_end_of(line);
  return (*tree_)[places_[place].first_node];
}

Variations::Line Variations::line_to(int place) const {
  Line line;
  for (; place > 0; place = places_[place].parent) line.push_back(places_[place].action);
  return {line.rbegin(), line.rend()};
}

void Variations::go_to(int place) {
  // A place's number is above its parent's, so the path is sorted.
  std::vector<int> missing;
  for (; !std::ranges::binary_search(path_, place); place = places_[place].parent)
    missing.push_back(place);
  path_.erase(std::ranges::upper_bound(path_, place), path_.end());
  state_.rewind(static_cast<int>(path_.size()) - 1);
  for (; !missing.empty(); missing.pop_back())
    state_.play(places_[path_.emplace_back(missing.back())].action);
}

std::vector<Variations::Line> Variations::lines(std::size_t most) const {
  std::vector<Line> found{main_line_};
  for (int place = 1; place < std::ssize(places_) && found.size() < most; ++place) {
    if (!places_[place].next.empty()) continue;
    if (Line line = line_to(place); line != main_line_) found.push_back(std::move(line));
  }
  return found;
}

std::vector<std::string> Variations::comments(const Line& line) const {
  std::vector<std::string> found{places_[0].comment};
  for (int place = 0; const Action action : line) {
    place = places_[place].next.at(action);
    found.push_back(places_[place].comment);
  }
  return found;
}

}  // namespace orbital
