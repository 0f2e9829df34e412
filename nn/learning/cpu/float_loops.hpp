#pragma once

// Each kernel's file instantiates these loops with a type of its own, so no compiled code is shared
// between instruction sets. `Own` has the vector types `Floats` and `Integers`, and `kTileVectors`.

#include <cstddef>

#include "nn/learning/cpu/float_kernel.hpp"

namespace orbital::cpu {

template <class Own>
class FloatLoops {
 public:
  static constexpr FloatKernel describe() {
    return {kLanes, multiply, filter,  find_filter_gradient, gather, scatter, scatter_whole,
            add,    scale,    activate};
  }

 private:
  using Floats = typename Own::Floats;
  using Integers = typename Own::Integers;
  static constexpr int kLanes = sizeof(Floats) / sizeof(float);
  static constexpr int kTileRows = 6;
  static constexpr int kRowVectors = 8;
  static constexpr int kTaps = Filtering::kTaps;

  template <class Vector = Floats>
  static Vector load(const void* numbers) {
    Vector vector;
    __builtin_memcpy(&vector, numbers, sizeof vector);
    return vector;
  }
  template <class Vector>
  static void store(void* numbers, Vector vector) {
    __builtin_memcpy(numbers, &vector, sizeof vector);
  }
  static float* at(const Rows& matrix, std::ptrdiff_t row, int column) {
    return matrix.data + row * matrix.stride + column;
  }

  /// Covers the columns with as few calls of `work.operator()<vectors>(first column)` as it can.
  template <int kVectors, class Work>
  static void in_strips(int columns, Work work, int first = 0) {
    for (; first + kVectors * kLanes <= columns; first += kVectors * kLanes)
      work.template operator()<kVectors>(first);
    if constexpr (kVectors > 1) in_strips<kVectors / 2>(columns, work, first);
  }

  static void multiply(const Product& product) {
    in_strips<Own::kTileVectors>(product.out.columns, [&]<int kVectors>(int column) {
      for (int row = 0, rows = 0; row < product.rows; row += rows) {
        // A tile of fewer than four rows would wait for its own sums.
        const int left = product.rows - row;
        rows = left > kTileRows && left < kTileRows + 4 ? 4 : left < kTileRows ? left : kTileRows;
        multiply_tile<kTileRows, kVectors>(product, rows, row, column);
      }
    });
  }

  template <int kRows, int kVectors>
  static void multiply_tile(const Product& product, int rows, int row, int column) {
    if constexpr (kRows > 1) {
      if (rows < kRows) return multiply_tile<kRows - 1, kVectors>(product, rows, row, column);
    }
    Floats sums[kRows * kVectors];
#pragma GCC unroll 24
    for (int i = 0; i < kRows * kVectors; ++i)
      sums[i] = load(at(product.start, row + i / kVectors, column + i % kVectors * kLanes));
    const std::ptrdiff_t row_step = product.row_step;
    const float* left = product.left + row * row_step;
    const float* right = at(product.right, 0, column);
    for (int k = product.inner; k > 0; --k) {
#pragma GCC unroll 24
      for (int i = 0; i < kRows * kVectors; ++i)
        sums[i] += left[i / kVectors * row_step] * load(right + i % kVectors * kLanes);
      left += product.inner_step;
      right += product.right.stride;
    }
    const Rows out = product.out;
#pragma GCC unroll 24
    for (int i = 0; i < kRows * kVectors; ++i)
      store(at(out, row + i / kVectors, column + i % kVectors * kLanes), sums[i]);
  }

  static void filter(const Filtering& shared) {
    const Filtering job = shared;
    in_strips<4>(job.out.columns, [&]<int kVectors>(int column) {
      for (int row = 0; row < job.rows; ++row) {
        Floats sums[kVectors];
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) sums[v] = load(at(job.out, row, column + v * kLanes));
#pragma GCC unroll 9
        for (int tap = 0; tap < kTaps; ++tap) {
          const float* in = at(job.in, job.sources[row * kTaps + tap], column);
#pragma GCC unroll 8
          for (int v = 0; v < kVectors; ++v)
            sums[v] += load(in + v * kLanes) * load(at(job.weights, tap, column + v * kLanes));
        }
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) store(at(job.out, row, column + v * kLanes), sums[v]);
      }
    });
  }

  static void find_filter_gradient(const Filtering& job) {
    for (int column = 0; column < job.out.columns; column += kLanes) {
      Floats sums[kTaps] = {};
      for (int row = 0; row < job.rows; ++row) {
        const Floats slope = load(at(job.out, row, column));
#pragma GCC unroll 9
        for (int tap = 0; tap < kTaps; ++tap)
          sums[tap] += slope * load(at(job.in, job.sources[row * kTaps + tap], column));
      }
#pragma GCC unroll 9
      for (int tap = 0; tap < kTaps; ++tap)
        store(at(job.weights, tap, column), sums[tap] + load(at(job.weights, tap, column)));
    }
  }

  static void gather(Rows matrix, RowList list, float* sum) {
    in_strips<kRowVectors>(matrix.columns, [&]<int kVectors>(int column) {
      Floats sums[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) sums[v] = load(sum + column + v * kLanes);
      for (int i = 0; i < list.count; ++i) {
        const float* row = at(matrix, list.rows[i], column);
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) sums[v] += load(row + v * kLanes);
      }
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) store(sum + column + v * kLanes, sums[v]);
    });
  }

  template <class Number, class Read>
  static void add_to_rows(Number* matrix, int stride, int columns, RowList list, Read read) {
    using Vector = decltype(read(0));
    in_strips<kRowVectors>(columns, [&]<int kVectors>(int column) {
      Vector values[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) values[v] = read(column + v * kLanes);
      for (int i = 0; i < list.count; ++i) {
        Number* row = matrix + std::ptrdiff_t{list.rows[i]} * stride + column;
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v)
          store(row + v * kLanes, load<Vector>(row + v * kLanes) + values[v]);
      }
    });
  }

  static void scatter(Rows matrix, RowList list, const float* values) {
    add_to_rows(matrix.data, matrix.stride, matrix.columns, list,
                [&](int column) { return load(values + column); });
  }

  static void scatter_whole(std::int32_t* matrix, int columns, RowList list, const float* values,
                            float largest) {
    add_to_rows(matrix, columns, columns, list, [&](int column) {
      const Floats top = Floats{} + largest;
      Floats value = load(values + column);
      value = value < top ? value : top;
      return __builtin_convertvector(value > -top ? value : -top, Integers);
    });
  }

  static void add(float* values, const float* other, int count) {
    for (int i = 0; i < count; i += kLanes) store(values + i, load(values + i) + load(other + i));
  }

  static void scale(float* values, const float* factors, int count) {
    for (int i = 0; i < count; i += kLanes) store(values + i, load(values + i) * load(factors + i));
  }

  static void activate(float* values, float* slopes, int count, float clip) {
    const Floats zero{};
    for (int i = 0; i < count; i += kLanes) {
      const Floats value = load(values + i);
      const Floats positive = value < zero ? zero : value;  // A NaN stays, and is noticed.
      if (clip > 0) {
        const Floats clipped = positive > clip ? zero + clip : positive;
        store(values + i, clipped * clipped);
        store(slopes + i, value < clip ? 2 * positive : zero);
      } else {
        store(values + i, positive);
        store(slopes + i, value > zero ? zero + 1 : zero);
      }
    }
  }
};

}  // namespace orbital::cpu
