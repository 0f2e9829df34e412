#include "search/mcts/halving.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/mcts/selection.hpp"

namespace orbital {

void SequentialHalving::begin(const Node& root, const SearchSettings& settings, std::int64_t budget,
                              Random random) {
  candidates_.clear();
  for (int i = 0; i < std::ssize(root.edges()); ++i) {
    const float noise = settings.noise ? random.gumbel() : 0;
    candidates_.push_back({i, std::log(root.edges()[i].prior) + noise});
  }
  std::ranges::sort(candidates_, {},
                    [](const Candidate& c) { return std::pair(-c.noisy_logit, c.edge); });
  active_ = static_cast<int>(std::clamp<std::int64_t>(budget, 1, settings.considered));
  budget_left_ = budget;
  selections_each_ = 0;
  drop_proven(root);
  start_round();
}

void SequentialHalving::drop_proven(const Node& root) {
  std::erase_if(candidates_,
                [&](const Candidate& c) { return root.edges()[c.edge].estimate.proof.known; });
  active_ = std::min(active_, static_cast<int>(candidates_.size()));
}

void SequentialHalving::sort_active(const Node& root, const SearchSettings& settings) {
  const QTransform sigma(root, settings);
  std::ranges::sort(candidates_.begin(), candidates_.begin() + active_, {},
                    [&](const Candidate& c) {
                      return std::pair(-c.noisy_logit - sigma(root.edges()[c.edge]), c.edge);
                    });
}

// Karnin, Koren and Somekh 2013, "Almost optimal exploration in multi-armed bandits": each of the
// ceil(log2 m) rounds gets an equal part of the budget, and here of what earlier rounds left.
void SequentialHalving::start_round() {
  const int active = std::max(active_, 2);
  const int rounds_left = std::bit_width(static_cast<unsigned>(active - 1));
  selections_each_ += std::max<std::int64_t>(1, budget_left_ / rounds_left / active);
}

int SequentialHalving::select(const Node& root, const SearchSettings& settings) {
  drop_proven(root);
  for (;;) {
    const auto behind = std::ranges::min_element(candidates_.begin(), candidates_.begin() + active_,
                                                 {}, &Candidate::selected);
    if (behind->selected < selections_each_) {
      ++behind->selected;
      --budget_left_;
      return behind->edge;
    }
    sort_active(root, settings);
    if (active_ > 2) active_ = (active_ + 1) / 2;
    start_round();
  }
}

void SequentialHalving::cancel(int edge) {
  const auto found = std::ranges::find(candidates_, edge, &Candidate::edge);
  if (found != candidates_.end()) --found->selected;
  ++budget_left_;
}

int SequentialHalving::winner(const Node& root, const SearchSettings& settings) {
  drop_proven(root);
  sort_active(root, settings);
  return candidates_.front().edge;
}

}  // namespace orbital
