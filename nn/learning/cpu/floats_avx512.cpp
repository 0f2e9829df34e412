#include "nn/learning/cpu/float_loops.hpp"

namespace orbital::cpu {
namespace {

struct Avx512Floats {
  using Floats [[gnu::vector_size(64)]] = float;
  using Integers [[gnu::vector_size(64)]] = std::int32_t;
  static constexpr int kTileVectors = 4;
};

}  // namespace

const FloatKernel& avx512_float_kernel() {
  static constexpr FloatKernel kKernel = FloatLoops<Avx512Floats>::describe();
  return kKernel;
}

}  // namespace orbital::cpu
