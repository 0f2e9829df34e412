#include "nn/learning/cpu/float_loops.hpp"

namespace orbital::cpu {
namespace {

struct Baseline {
  using Floats [[gnu::vector_size(16)]] = float;
  using Integers [[gnu::vector_size(16)]] = std::int32_t;
  static constexpr int kTileVectors = 2;
};

}  // namespace

const FloatKernel& baseline_float_kernel() {
  static constexpr FloatKernel kKernel = FloatLoops<Baseline>::describe();
  return kKernel;
}

std::vector<const FloatKernel*> runnable_float_kernels() {
  std::vector<const FloatKernel*> kernels;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) kernels.push_back(&avx512_float_kernel());
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    kernels.push_back(&avx2_float_kernel());
#endif
  kernels.push_back(&baseline_float_kernel());
  return kernels;
}

}  // namespace orbital::cpu
