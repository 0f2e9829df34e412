#include "nn/inference/int8/avx_simd.hpp"
#include "nn/inference/int8/kernel_loops.hpp"

namespace orbital::int8 {
namespace {

struct Avx2 : AvxSimd<Avx2> {
  // 2 cells x 4 vectors of sums leave enough of the 16 registers that none spills.
  static constexpr int kTileCells = 2;

  static __m256i multiply_pairs(Sums four, const std::int8_t* weights) {
    return _mm256_maddubs_epi16(reinterpret_cast<__m256i>(four),
                                _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights)));
  }
  static void add_pairs(Sums& sums, __m256i pairs) {
    sums += reinterpret_cast<Sums>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }

  static void multiply_add(Sums& sums, Sums four, const std::int8_t* weights) {
    add_pairs(sums, multiply_pairs(four, weights));
  }
  static void multiply_add_span(Sums& sums, const Sums* fours, const std::int8_t* weights,
                                int stride) {
    __m256i pairs = multiply_pairs(fours[0], weights);
#pragma GCC unroll 8
    for (int i = 1; i < kSpan; ++i)
      pairs = _mm256_add_epi16(pairs, multiply_pairs(fours[i], weights + i * stride));
    add_pairs(sums, pairs);
  }
};

}  // namespace

const Kernel& avx2_kernel() {
  static constexpr Kernel kKernel = KernelLoops<Avx2>::describe("avx2");
  return kKernel;
}

}  // namespace orbital::int8
