#include <immintrin.h>

#include "nn/inference/int8/kernel_loops.hpp"

namespace orbital::int8 {
namespace {

struct Avx2 {
  static constexpr int kLanes = 8;
  // 2 cells x 4 vectors of sums leave enough of the 16 registers that none spills.
  static constexpr int kTileCells = 2;
  static constexpr int kConvBlock = 32;
  static constexpr int kDenseBlock = 64;

  using Sums [[gnu::vector_size(32)]] = int;

  static Sums broadcast(std::uint32_t four) { return Sums{} + static_cast<int>(four); }
  static void multiply_add(Sums& sums, Sums four, const std::int8_t* weights) {
    const __m256i loaded = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights));
    const __m256i pairs = _mm256_maddubs_epi16(reinterpret_cast<__m256i>(four), loaded);
    sums += reinterpret_cast<Sums>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }

  static __m256 to_floats(Sums sums) { return _mm256_cvtepi32_ps(reinterpret_cast<__m256i>(sums)); }
  static __m256 load(const float* numbers) { return _mm256_loadu_ps(numbers); }
  static __m256 load(const std::uint8_t* bytes) {
    return _mm256_cvtepi32_ps(
        _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes))));
  }

  static void store(float* out, __m256 values) { _mm256_storeu_ps(out, values); }
  static void store(std::uint8_t* out, __m256 values) {
    const __m256 positive = _mm256_max_ps(values, _mm256_setzero_ps());
    const __m256i whole =
        _mm256_cvtps_epi32(_mm256_min_ps(positive, _mm256_set1_ps(kLargestValue)));
    const __m128i halves =
        _mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(out), _mm_packus_epi16(halves, halves));
  }
};

}  // namespace

const Kernel& avx2_kernel() {
  static constexpr Kernel kKernel = KernelLoops<Avx2>::describe("avx2");
  return kKernel;
}

}  // namespace orbital::int8
