#pragma once

#include <deque>
#include <vector>

#include "core/support/random.hpp"
#include "nn/inference/calibration.hpp"
#include "nn/learning/learner.hpp"
#include "training/data/samples.hpp"

namespace orbital {

/// Names one sample, seen under a symmetry.
struct DrawnSample {
  const Samples* samples;
  std::size_t index;
  const Symmetry* symmetry;
  /// Numbers the generation or the game that the sample is from.
  int group = 0;
};

void write_example(const DrawnSample& drawn, Example& example);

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

  /// The rows of update `step` are random samples under random symmetries.
  LearnerBatch batch(std::uint64_t seed, std::int64_t step) const;
  /// Draws the samples of that batch. The oldest generation in the window is the group
  /// `first_generation`.
  std::vector<DrawnSample> draw_batch(int rows, std::uint64_t seed, std::int64_t step,
                                      int first_generation) const;
  std::vector<CalibrationPosition> draw_positions(int count, Random random) const;

 private:
  DrawnSample draw(Random& random) const;
  DrawnSample draw_row(std::uint64_t seed, std::int64_t step, int row) const;

  const Game* game_;
  std::deque<Samples> generations_;
  /// Counts the samples up to the end of each generation.
  std::vector<std::size_t> ends_;
  std::int64_t revision_ = 0;
};

}  // namespace orbital
