#include "nn/learning/cpu/table_learning.hpp"

#include <cmath>
#include <utility>

#include <Eigen/Core>

namespace orbital::cpu {
namespace {

Eigen::Map<Eigen::ArrayXi> sums_of(TableGradient& part, int row) {
  return {part.row(row).data(), part.columns};
}

}  // namespace

void merge_rows(std::span<TableGradient* const> parts, int first, int end) {
  for (TableGradient* part : parts.subspan(1)) {
    for (int row = first; row < end; ++row) {
      if (std::exchange(part->is_touched[row], 0) == 0) continue;
      sums_of(*parts[0], row) += sums_of(*part, row);
      sums_of(*part, row).setZero();
      parts[0]->is_touched[row] = 1;
    }
  }
}

void update_rows(std::span<TableGradient* const> parts, int first, int end, const TableStep& step,
                 std::span<float> table, std::span<float> mean_squares) {
  TableGradient& total = *parts[0];
  Eigen::ArrayXf slope(total.columns);
  for (int row = first; row < end; ++row) {
    merge_rows(parts, row, row + 1);
    if (std::exchange(total.is_touched[row], 0) == 0) continue;
    slope = sums_of(total, row).cast<float>() * step.unit;
    sums_of(total, row).setZero();
    const float square = slope.square().mean();
    if (square == 0) continue;
    float& mean = mean_squares[row];
    mean = mean == 0 ? square : mean + (1 - TableStep::kSquareDecay) * (square - mean);
    Eigen::Map<Eigen::ArrayXf> weights(&table[std::size_t(row) * total.columns], total.columns);
    weights = weights * step.shrink - slope * (step.rate / (std::sqrt(mean) + TableStep::kDamping));
  }
}

}  // namespace orbital::cpu
