#include "training/data/replay.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace orbital {

void ReplayWindow::add(Samples generation) {
  ends_.push_back(size() + generation.size());
  generations_.push_back(std::move(generation));
}

void ReplayWindow::shrink_to(std::size_t wanted) {
  while (generations_.size() > 1 && size() - ends_.front() >= wanted) {
    const std::size_t dropped = ends_.front();
    generations_.pop_front();
    ends_.erase(ends_.begin());
    for (std::size_t& end : ends_) end -= dropped;
  }
}

DrawnSample ReplayWindow::draw(Random& random) const {
  const std::size_t number = random.bits() % size();
  const auto end = std::ranges::upper_bound(ends_, number);
  const Samples& samples = generations_[end - ends_.begin()];
  const std::vector<Symmetry>& symmetries = game_->symmetries();
  return {&samples, samples.size() - (*end - number),
          &symmetries[random.below(std::ssize(symmetries))], static_cast<int>(end - ends_.begin())};
}

void ReplayWindow::fill_row(Random random, const BatchRow& row) const {
  write_row(draw(random), row);
}

std::vector<DrawnSample> ReplayWindow::draw_batch(int rows, std::uint64_t seed, std::int64_t step,
                                                  int first_generation) const {
  std::vector<DrawnSample> batch;
  for (int row = 0; row < rows; ++row) {
    Random random(derive_seed(seed, step, row));
    batch.emplace_back(draw(random)).group += first_generation;
  }
  return batch;
}

void write_row(const DrawnSample& drawn, const BatchRow& row) {
  const Samples& samples = *drawn.samples;
  const Symmetry& symmetry = *drawn.symmetry;
  const std::size_t index = drawn.index;
  const std::size_t cells = symmetry.cells.size();
  samples.input(index).for_each_mark([&](int plane, int cell) {
    row.input[symmetry.planes[plane] * cells + symmetry.cells[cell]] = 1;
  });
  for (const Samples::Choice choice : samples.choices(index)) {
    row.legal[symmetry.actions[choice.action]] = 1;
    row.policy[symmetry.actions[choice.action]] = static_cast<float>(choice.share) / UINT16_MAX;
  }
  const MoverWdl value = samples.value(index);
  std::ranges::copy(std::array{value.win, value.draw, value.loss}, row.wdl.begin());
  if (!row.margin.empty()) row.margin[0] = samples.margin(index);
  if (row.cells.empty()) return;
  if (!samples.has_cell_targets(index)) {
    std::ranges::fill(row.cells, std::numeric_limits<float>::quiet_NaN());
    return;
  }
  samples.cell_targets(index).for_each_mark(
      [&](int plane, int cell) { row.cells[plane * cells + symmetry.cells[cell]] = 1; });
}

std::vector<CalibrationPosition> ReplayWindow::draw_positions(int count, Random random) const {
  std::vector<CalibrationPosition> positions(count);
  for (CalibrationPosition& position : positions) {
    const DrawnSample drawn = draw(random);
    position.input = drawn.symmetry->apply(drawn.samples->input(drawn.index));
    for (const Samples::Choice choice : drawn.samples->choices(drawn.index)) {
      position.legal.push_back(drawn.symmetry->actions[choice.action]);
    }
  }
  return positions;
}

}  // namespace orbital
