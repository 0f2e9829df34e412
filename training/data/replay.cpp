#include "training/data/replay.hpp"

#include <algorithm>
#include <utility>

namespace orbital {

void ReplayWindow::add(Samples generation) {
  ends_.push_back(size() + generation.size());
  generations_.push_back(std::move(generation));
  ++revision_;
}

void ReplayWindow::shrink_to(std::size_t wanted) {
  while (generations_.size() > 1 && size() - ends_.front() >= wanted) {
    const std::size_t dropped = ends_.front();
    generations_.pop_front();
    ++revision_;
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

DrawnSample ReplayWindow::draw_row(std::uint64_t seed, std::int64_t step, int row) const {
  Random random(derive_seed(seed, step, row));
  return draw(random);
}

LearnerBatch ReplayWindow::batch(std::uint64_t seed, std::int64_t step) const {
  const auto fill = [=, this](int row, Example& out) {
    write_example(draw_row(seed, step, row), out);
  };
  const auto pick = [=, this](int row) {
    const DrawnSample drawn = draw_row(seed, step, row);
    const std::size_t first = ends_[drawn.group] - drawn.samples->size();
    return ExamplePick{static_cast<std::int64_t>(first + drawn.index),
                       drawn.symmetry - game_->symmetries().data()};
  };
  const auto window = [this] {
    ExampleWindow all{{}, game_->symmetries()};
    for (const Samples& samples : generations_) all.parts.push_back(samples.packed());
    return all;
  };
  return {fill, pick, window, revision_};
}

std::vector<DrawnSample> ReplayWindow::draw_batch(int rows, std::uint64_t seed, std::int64_t step,
                                                  int first_generation) const {
  std::vector<DrawnSample> drawn;
  for (int row = 0; row < rows; ++row)
    drawn.emplace_back(draw_row(seed, step, row)).group += first_generation;
  return drawn;
}

void write_example(const DrawnSample& drawn, Example& example) {
  const Samples& samples = *drawn.samples;
  const Symmetry& symmetry = *drawn.symmetry;
  const std::size_t index = drawn.index;
  const auto cells = static_cast<int>(symmetry.cells.size());
  example.wdl = samples.value(index);
  example.margin = samples.margin(index);
  example.has_cell_targets = samples.has_cell_targets(index);
  example.choices.clear();
  for (const Samples::Choice choice : samples.choices(index)) {
    example.choices.push_back({static_cast<Action>(symmetry.actions[choice.action]),
                               static_cast<float>(choice.share) / UINT16_MAX});
  }
  example.marks.clear();
  samples.input(index).for_each_mark([&](int plane, int cell) {
    example.marks.push_back(symmetry.planes[plane] * cells + symmetry.cells[cell]);
  });
  example.cell_marks.clear();
  samples.cell_targets(index).for_each_mark([&](int plane, int cell) {
    example.cell_marks.push_back(plane * cells + symmetry.cells[cell]);
  });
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
