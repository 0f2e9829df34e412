#pragma once

// This header has no inline code, because the kernels are compiled for instruction sets that the
// rest of the program must not come to depend on.

#include <cstdint>
#include <vector>

namespace orbital::cpu {

/// Views rows of floats. A kernel works on `columns` of them, which is a multiple of its lanes.
struct Rows {
  float* data;
  int stride;
  int columns;
};

/// Lists some rows of a matrix by their numbers.
struct RowList {
  const std::int32_t* rows;
  int count;
};

/// out[m][n] = start[m][n] + the sum over k of left[m * row_step + k * inner_step] * right[k][n].
struct Product {
  const float* left;
  int row_step;
  int inner_step;
  int rows;
  int inner;
  Rows right;
  Rows out;
  /// With a stride of 0 this is a bias.
  Rows start;
};

/// Applies a 3x3 filter to each channel.
struct Filtering {
  static constexpr int kTaps = 9;

  Rows in;
  /// [row, tap]: the row of `in` that the tap reads.
  const std::int32_t* sources;
  int rows;
  /// [tap, channel]
  Rows weights;
  Rows out;
};

/// The learner's loops over vectors, compiled for one instruction set.
struct FloatKernel {
  int lanes;
  void (*multiply)(const Product&);
  /// Adds the filtered input to `out`.
  void (*filter)(const Filtering&);
  /// Takes `out` for the output's gradient, and adds the weights' gradient to `weights`.
  void (*find_filter_gradient)(const Filtering&);
  /// Adds the listed rows to `sum`.
  void (*gather)(Rows matrix, RowList list, float* sum);
  /// Adds `values` to each listed row.
  void (*scatter)(Rows matrix, RowList list, const float* values);
  /// Does the same in whole numbers, after cutting the values off at `largest` either way.
  void (*scatter_whole)(std::int32_t* matrix, int columns, RowList list, const float* values,
                        float largest);
  void (*add)(float* values, const float* other, int count);
  void (*scale)(float* values, const float* factors, int count);
  /// Applies a ReLU, or with `clip` above 0 the square of a clipped one, and writes its slopes.
  void (*activate)(float* values, float* slopes, int count, float clip);
};

/// Lists the kernels that this CPU can run, fastest first. They may round differently.
std::vector<const FloatKernel*> runnable_float_kernels();

const FloatKernel& baseline_float_kernel();
/// These exist on x86-64 only, and the CPU must have their instructions.
const FloatKernel& avx2_float_kernel();
const FloatKernel& avx512_float_kernel();

}  // namespace orbital::cpu
