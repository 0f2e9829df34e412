#include "nn/learning/cpu/float_loops.hpp"

namespace orbital::cpu {
namespace {

struct Avx2Floats {
  using Floats [[gnu::vector_size(32)]] = float;
  using Integers [[gnu::vector_size(32)]] = std::int32_t;
  static constexpr int kTileVectors = 2;
};

}  // namespace

const FloatKernel& avx2_float_kernel() {
  static constexpr FloatKernel kKernel = FloatLoops<Avx2Floats>::describe();
  return kKernel;
}

}  // namespace orbital::cpu
