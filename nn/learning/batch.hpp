#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/symmetry.hpp"
#include "nn/learning/example.hpp"

namespace orbital {

/// Pairs a legal action with its policy target, in 65,535ths.
struct PackedChoice {
  Action action;
  std::uint16_t share;
};

/// Views examples as they are stored. A span is empty if the game lacks that target.
struct PackedExamples {
  /// Holds the words of an `Encoding` for each example, as `cell_targets` does.
  std::span<const std::uint64_t> inputs;
  std::span<const MoverWdl> values;
  /// Counts the choices up to the end of each example's.
  std::span<const std::uint64_t> choice_ends;
  std::span<const PackedChoice> choices;
  std::span<const float> margins;
  std::span<const std::uint64_t> cell_targets;
  std::span<const std::uint8_t> has_cell_targets;
};

/// Views all the examples that batches are drawn from, numbered through its parts.
struct ExampleWindow {
  std::vector<PackedExamples> parts;
  std::span<const Symmetry> symmetries;
};

/// Names an example of a window, and the symmetry that it is seen under.
struct ExamplePick {
  std::int64_t example;
  std::int64_t symmetry;
};

/// Gives the rows of one update in two ways. A CPU has each row filled in. A device keeps a copy of
/// the window, and is sent only the picks.
struct LearnerBatch {
  FillRow fill;
  std::function<ExamplePick(int row)> pick{};
  std::function<ExampleWindow()> window{};
  /// It changes whenever the window does.
  std::int64_t revision = 0;
};

}  // namespace orbital
