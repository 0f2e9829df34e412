#include "nn/inference/int8/avx_simd.hpp"
#include "nn/inference/int8/kernel_loops.hpp"

namespace orbital::int8 {
namespace {

struct AvxVnni : AvxSimd<AvxVnni> {
  // 3 cells x 4 vectors of sums, 3 inputs and the weights are the 16 registers.
  static constexpr int kTileCells = 3;

  static void multiply_add(Sums& sums, Sums four, const std::int8_t* weights) {
    sums = reinterpret_cast<Sums>(
        _mm256_dpbusd_avx_epi32(reinterpret_cast<__m256i>(sums), reinterpret_cast<__m256i>(four),
                                _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights))));
  }
};

}  // namespace

const Kernel& avxvnni_kernel() {
  static constexpr Kernel kKernel = KernelLoops<AvxVnni>::describe("avxvnni");
  return kKernel;
}

}  // namespace orbital::int8
