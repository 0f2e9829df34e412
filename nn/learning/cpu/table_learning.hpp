#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/support/aligned.hpp"

namespace orbital::cpu {

/// Sums a pattern table's gradient in whole numbers, so that their order changes no bit.
struct TableGradient {
  TableGradient(int rows, int column_count)
      : columns(column_count), sums(std::size_t(rows) * columns), is_touched(rows) {}

  int rows() const { return static_cast<int>(is_touched.size()); }
  std::span<std::int32_t> row(int number) {
    return std::span(sums).subspan(std::size_t(number) * columns, columns);
  }

  int columns;
  Aligned<std::int32_t> sums;
  /// A row that is not touched is zero.
  std::vector<std::uint8_t> is_touched;
};

/// A row that a batch looked up moves by `rate` times its gradient, divided by the root of its mean
/// square. Other rows stay, and cost nothing.
struct TableStep {
  /// A row's mean square keeps this share in each batch that looks it up.
  static constexpr float kSquareDecay = 0.99F;
  /// This is added to the root, so that a row with next to no gradient hardly moves.
  static constexpr float kDamping = 1e-4F;

  float rate;
  /// The row is first multiplied by this, for weight decay.
  float shrink;
  /// Turns the whole numbers into a gradient.
  float unit;
};

/// Moves the other parts' sums for the rows from `first` to `end` into the first part.
void merge_rows(std::span<TableGradient* const> parts, int first, int end);

/// Updates the rows from `first` to `end`, and clears their gradients in all parts.
void update_rows(std::span<TableGradient* const> parts, int first, int end, const TableStep& step,
                 std::span<float> table, std::span<float> mean_squares);

}  // namespace orbital::cpu
