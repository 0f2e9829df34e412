#pragma once

#include <deque>
#include <vector>

#include "core/support/random.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/learning/learner.hpp"
#include "training/data/samples.hpp"

namespace orbital {

void write_row(const Samples& samples, std::size_t index, const Symmetry& symmetry,
               const BatchRow& row);

/// The replay buffer holds the samples of the most recent generations.
class ReplayWindow {
 public:
  explicit ReplayWindow(const Game& game) : game_(&game) {}

  void add(Samples generation);
  /// Drops the oldest generations, as long as `wanted` positions stay.
  void shrink_to(std::size_t wanted);

  std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  int generations() const { return static_cast<int>(generations_.size()); }
  const Samples& newest() const { return generations_.back(); }
  /// The oldest generation in the window is number 0.
  const Samples& generation(int number) const { return generations_[number]; }

  /// Writes a random sample under a random symmetry. Several threads may call it at once.
  void fill_row(Random random, const BatchRow& row) const;
  std::vector<CalibrationPosition> draw_positions(int count, Random random) const;

 private:
  struct Drawn {
    const Samples& samples;
    std::size_t index;
    const Symmetry& symmetry;
  };
  Drawn draw(Random& random) const;

  const Game* game_;
  std::deque<Samples> generations_;
  /// Counts the samples up to the end of each generation.
  std::vector<std::size_t> ends_;
};

}  // namespace orbital
