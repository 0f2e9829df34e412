#include "core/game.hpp"

#include <limits>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"

namespace orbital {

Game::Game(GameInfo info, GameOptions options, Layout layout,
           const std::vector<Symmetry>& symmetries, HistoryRules history_rules, int position_words)
    : info_(std::move(info)),
      options_(std::move(options)),
      layout_(std::move(layout)),
      history_rules_(history_rules),
      position_words_(position_words) {
  if (layout_.rows < 1 || layout_.columns < 1 || layout_.planes.empty() || layout_.actions() < 1) {
    throw InputError(name() + ": the layout needs a cell, a plane and an action at least");
  }
  const int most_planes = std::max(layout_.plane_count(), layout_.cell_target_count());
  if (Encoding::words_for(most_planes, layout_.cells()) > Encoding::kMaxWords) {
    throw InputError(fmt::format("{}: a board of {} cells can have at most {} planes", name(),
                                 layout_.cells(),
                                 Encoding::kMaxWords / Encoding::words_for(1, layout_.cells())));
  }
  if (layout_.actions() > std::numeric_limits<Action>::max()) {
    throw InputError(name() + ": the layout has more than 65,535 actions");
  }
  symmetries_.push_back(Symmetry::identity(layout_));
  symmetries_.insert(symmetries_.end(), symmetries.begin(), symmetries.end());
}

}  // namespace orbital
