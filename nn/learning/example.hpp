#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/value.hpp"

namespace orbital {

/// Holds an example as dense rows of tensors, which must arrive all zero.
struct BatchRow {
  std::span<float> input;   ///< [plane, cell]
  std::span<float> legal;   ///< [action]: 1 where legal.
  std::span<float> policy;  ///< [action]
  std::span<float> wdl;
  /// `margin` and `cells` may be empty. They are NaN where they are not known.
  std::span<float> margin{};
  std::span<float> cells{};  ///< [target, cell]
};

/// An example is one position of a batch, with its targets for the mover.
struct Example {
  struct Choice {
    Action action;
    float share;
  };

  /// Lists `plane * cells + cell` for each mark of the input.
  std::vector<int> marks{};
  /// Lists the legal actions, with the policy's target.
  std::vector<Choice> choices{};
  /// An outcome of all zeros teaches nothing.
  MoverWdl wdl{};
  /// The margin is a fraction of the layout's range, or NaN.
  float margin = NAN;
  /// Lists the marks of the cell targets, if the game was played out.
  std::vector<int> cell_marks{};
  bool has_cell_targets = false;

  void write(const BatchRow& row) const {
    for (const int mark : marks) row.input[mark] = 1;
    for (const Choice choice : choices) {
      row.legal[choice.action] = 1;
      row.policy[choice.action] = choice.share;
    }
    std::ranges::copy(std::array{wdl.win, wdl.draw, wdl.loss}, row.wdl.begin());
    std::ranges::fill(row.margin, margin);
    if (!has_cell_targets) std::ranges::fill(row.cells, NAN);
    if (!has_cell_targets || row.cells.empty()) return;
    for (const int mark : cell_marks) row.cells[mark] = 1;
  }
};

/// Overwrites `out` with row number `row` of a batch. Several threads call it at once.
using FillRow = std::function<void(int row, Example& out)>;

}  // namespace orbital
