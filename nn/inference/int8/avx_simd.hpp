#pragma once

#include <cstdint>

#include <immintrin.h>

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

/// The kernels with 256-bit vectors share this. `Own` is a type of the kernel's file, so that each
/// file compiles its own copy, for its own instructions.
template <class Own>
struct AvxSimd {  // NOLINT(bugprone-crtp-constructor-accessibility): it is never made
  static constexpr int kLanes = 8;
  static constexpr int kConvBlock = 32;
  static constexpr int kDenseBlock = 64;

  using Sums [[gnu::vector_size(32)]] = int;

  static Sums broadcast(std::uint32_t four) { return Sums{} + static_cast<int>(four); }

  static __m256 to_floats(Sums sums) { return _mm256_cvtepi32_ps(reinterpret_cast<__m256i>(sums)); }
  static __m256 load(const float* numbers) { return _mm256_loadu_ps(numbers); }
  static __m256 load(const std::uint8_t* bytes) {
    return _mm256_cvtepi32_ps(
        _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes))));
  }
  static __m256 load(const std::int16_t* numbers) {
    return _mm256_cvtepi32_ps(
        _mm256_cvtepi16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(numbers))));
  }

  static __m256 positive(__m256 values) { return _mm256_max_ps(values, _mm256_setzero_ps()); }

  static void store(float* out, __m256 values) { _mm256_storeu_ps(out, values); }
  static void store(std::uint8_t* out, __m256 values) {
    const __m256i whole =
        _mm256_cvtps_epi32(_mm256_min_ps(positive(values), _mm256_set1_ps(kLargestValue)));
    const __m128i halves =
        _mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(out), _mm_packus_epi16(halves, halves));
  }
  static void store_four(std::uint8_t* out, const __m256* values) {
    // A NaN passes the minimum and becomes the lowest integer, which packing takes to 0.
    const auto whole = [&](int i) {
      return _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(kLargestValue), values[i]));
    };
    const __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(whole(0), whole(1)),
                                              _mm256_packs_epi32(whole(2), whole(3)));
    _mm256_storeu_si256(
        reinterpret_cast<__m256i*>(out),
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
  }
};

}  // namespace orbital::int8
