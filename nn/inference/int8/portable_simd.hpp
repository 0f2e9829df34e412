#pragma once

#include <cmath>
#include <cstring>

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

/// This plain C++ is the reference for the other kernels, and runs on any processor.
struct Portable {
  static constexpr int kLanes = 16;
  static constexpr int kTileCells = 1;
  static constexpr int kConvBlock = 16;
  static constexpr int kDenseBlock = 16;

  struct Sums {
    std::int32_t lanes[kLanes];
  };
  struct Floats {
    float lanes[kLanes];

    friend Floats operator*(Floats a, const Floats& b) {
      for (int i = 0; i < kLanes; ++i) a.lanes[i] *= b.lanes[i];
      return a;
    }
    friend Floats operator+(Floats a, const Floats& b) {
      for (int i = 0; i < kLanes; ++i) a.lanes[i] += b.lanes[i];
      return a;
    }
  };

  static Sums broadcast(std::uint32_t four) {
    Sums spread{};
    for (int i = 0; i < kGroup; ++i) spread.lanes[i] = static_cast<int>((four >> (8 * i)) & 0xFF);
    return spread;
  }
  static void multiply_add(Sums& sums, const Sums& four, const std::int8_t* weights) {
    for (int lane = 0; lane < kLanes; ++lane) {
      std::int32_t sum = 0;
      for (int i = 0; i < kGroup; ++i) {
        sum += static_cast<std::int16_t>(four.lanes[i] * weights[lane * kGroup + i]);
      }
      sums.lanes[lane] += sum;
    }
  }

  template <class Number>
  static Floats load(const Number* numbers) {
    Floats loaded;
    for (int i = 0; i < kLanes; ++i) loaded.lanes[i] = static_cast<float>(numbers[i]);
    return loaded;
  }
  static Floats to_floats(const Sums& sums) { return load(sums.lanes); }

  /// Compares as the vector instructions do, so that even a NaN gives the same byte.
  static Floats positive(Floats values) {
    for (float& value : values.lanes) value = value > 0 ? value : 0;
    return values;
  }

  static void store(float* out, const Floats& values) { std::memcpy(out, &values, sizeof(values)); }
  static void store(std::uint8_t* out, const Floats& values) {
    for (const float value : positive(values).lanes) {
      *out++ = static_cast<std::uint8_t>(std::rint(value < kLargestValue ? value : kLargestValue));
    }
  }
};

}  // namespace orbital::int8
