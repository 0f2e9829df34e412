#include <immintrin.h>

#include "nn/inference/int8/kernel_loops.hpp"

namespace orbital::int8 {
namespace {

struct Vnni {
  static constexpr int kLanes = 16;
  // Two multiply-adds start each cycle and take four, so at least 8 sums must be in flight.
  static constexpr int kTileCells = 6;
  static constexpr int kConvBlock = 64;
  static constexpr int kDenseBlock = 128;

  // With __m512i, whose lanes are 64 bits, GCC would copy every sum in the inner loop.
  using Sums [[gnu::vector_size(64)]] = int;

  static Sums broadcast(std::uint32_t four) { return Sums{} + static_cast<int>(four); }
  static void multiply_add(Sums& sums, Sums four, const std::int8_t* weights) {
    sums = reinterpret_cast<Sums>(_mm512_dpbusd_epi32(reinterpret_cast<__m512i>(sums),
                                                      reinterpret_cast<__m512i>(four),
                                                      _mm512_loadu_si512(weights)));
  }

  static __m512 to_floats(Sums sums) { return _mm512_cvtepi32_ps(reinterpret_cast<__m512i>(sums)); }
  static __m512 load(const float* numbers) { return _mm512_loadu_ps(numbers); }
  static __m512 load(const std::uint8_t* bytes) {
    return _mm512_cvtepi32_ps(
        _mm512_cvtepu8_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))));
  }
  static __m512 load(const std::int16_t* numbers) {
    return _mm512_cvtepi32_ps(
        _mm512_cvtepi16_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(numbers))));
  }

  static __m512 positive(__m512 values) { return _mm512_max_ps(values, _mm512_setzero_ps()); }

  static void store(float* out, __m512 values) { _mm512_storeu_ps(out, values); }
  static void store(std::uint8_t* out, __m512 values) {
    const __m512i whole =
        _mm512_cvtps_epi32(_mm512_min_ps(positive(values), _mm512_set1_ps(kLargestValue)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm512_cvtsepi32_epi8(whole));
  }
};

}  // namespace

const Kernel& vnni_kernel() {
  static constexpr Kernel kKernel = KernelLoops<Vnni>::describe("vnni");
  return kKernel;
}

}  // namespace orbital::int8
