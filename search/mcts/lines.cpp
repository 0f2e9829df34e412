#include "search/mcts/lines.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "search/mcts/selection.hpp"

namespace orbital {
namespace {

/// One simulation in so many looks for a better step among those that are not lines.
constexpr int kScoutingInterval = 10;
/// Lines are kept this far above the share of visits that they are promised.
constexpr double kShareSlack = 1.1;

/// An unproven edge, with the number that it is sorted by.
struct Ranked {
  float score;
  int edge;
};

/// Moves the `count` highest to the front, and returns them.
template <class Score>
std::span<Ranked> highest(std::span<Ranked> all, int count, Score score) {
  for (Ranked& one : all) one.score = score(one.edge);
  const std::span<Ranked> front = all.first(std::min<std::size_t>(count, all.size()));
  std::ranges::partial_sort(all, front.end(), {},
                            [](const Ranked& one) { return std::pair(-one.score, one.edge); });
  return front;
}

}  // namespace

int select_for_lines(const Node& root, const SearchSettings& settings, int lines) {
  const std::span<const Edge> edges = root.edges();
  const auto started = [&](int edge) { return edges[edge].visits + edges[edge].pending; };
  std::array<Ranked, ActionList::kCapacity> room;
  std::size_t unproven = 0;
  std::int64_t total = 0;
  for (int edge = 0; edge < std::ssize(edges); ++edge) {
    total += started(edge);
    if (!edges[edge].estimate.proof.known) room[unproven++].edge = edge;
  }
  const std::span<Ranked> all(room.data(), unproven);

  // Steps of like value take turns at being the best, which alone could leave none with its share.
  const int last_of_most_visited =
      highest(all, lines,
              [&](int edge) { return static_cast<float>(started(edge)) + edges[edge].prior; })
          .back()
          .edge;
  if (2.0 * lines * started(last_of_most_visited) <= kShareSlack * static_cast<double>(total + 1))
    return last_of_most_visited;

  // A value that rests on few visits must be clearly better to count as better.
  const std::span<Ranked> best = highest(all, lines, [&](int edge) {
    const auto visits = static_cast<float>(edges[edge].visits);
    return visits > 0 ? edges[edge].value(root.mover) - 1 / (settings.contrast * std::sqrt(visits))
                      : -INFINITY;
  });
  if (total % kScoutingInterval == 0 && best.size() < all.size()) {
    const PuctScore score(root, settings);
    return highest(all.subspan(best.size()), 1, [&](int edge) { return score(edges[edge]); })[0]
        .edge;
  }
  return std::ranges::min(best, {}, [&](const Ranked& one) { return started(one.edge); }).edge;
}

void put_lines_first(const Node& root, int lines, std::vector<int>& order) {
  const auto others = std::ranges::stable_partition(order, [&](int index) {
    const Edge& edge = root.edges()[index];
    const Proof& proof = edge.estimate.proof;
    return proof.known ? !proof.loses(root.mover) : 2.0 * lines * edge.visits >= root.visits;
  });
  std::ranges::stable_sort(order.begin(), others.begin(), std::greater(), [&](int index) {
    const Estimate& estimate = root.edges()[index].estimate;
    return std::pair(estimate.rank(root.mover), estimate.value(root.mover));
  });
}

}  // namespace orbital
