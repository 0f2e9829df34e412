#include "core/records/game_tree.hpp"

#include <algorithm>
#include <utility>

#include "core/support/text.hpp"

namespace orbital {

bool GameNode::sets_up_stones() const {
  return std::ranges::any_of(properties, [](const auto& property) {
    const auto& [name, values] = property;
    return (name == "AB" || name == "AW" || name == "AE") && !trim(join(values, "")).empty();
  });
}

int GameTree::add(int parent, GameNode node) {
  node.parent = parent;
  if (parent >= 0) nodes_[parent].children.push_back(size());
  nodes_.push_back(std::move(node));
  return size() - 1;
}

int GameTree::insert_below(int parent, GameNode node) {
  node.children = std::exchange(nodes_[parent].children, {});
  for (const int child : node.children) nodes_[child].parent = size();
  return add(parent, std::move(node));
}

void GameTree::promote(int node) {
  for (; node > 0; node = nodes_[node].parent) {
    std::vector<int>& siblings = nodes_[nodes_[node].parent].children;
    const auto own = std::ranges::find(siblings, node);
    std::rotate(siblings.begin(), own, own + 1);
  }
}

std::vector<int> GameTree::main_line() const {
  std::vector<int> line(empty() ? 0 : 1);
  while (!line.empty() && !nodes_[line.back()].children.empty())
    line.push_back(nodes_[line.back()].children.front());
  return line;
}

std::vector<int> GameTree::preorder() const {
  std::vector<int> order;
  for (std::vector<int> open(empty() ? 0 : 1); !open.empty();) {
    const std::vector<int>& children = nodes_[order.emplace_back(open.back())].children;
    open.pop_back();
    open.insert(open.end(), children.rbegin(), children.rend());
  }
  return order;
}

std::optional<int> GameTree::holder_of(const std::string& property) const {
  for (const int node : main_line()) {
    if (nodes_[node].properties.contains(property)) return node;
  }
  return std::nullopt;
}

std::optional<std::string> GameTree::fact(const std::string& property) const {
  const std::optional<int> node = holder_of(property);
  if (!node) return std::nullopt;
  const std::string& value = nodes_[*node].properties.at(property).front();
  return trim(value).empty() ? std::nullopt : std::optional(replace_all(trim(value), "\n", " "));
}

int GameTree::start_node() const {
  int start = 0;
  for (const int node : main_line()) {
    if (!nodes_[node].step.empty()) break;
    if (nodes_[node].sets_up_stones()) start = node;
  }
  return start;
}

}  // namespace orbital
