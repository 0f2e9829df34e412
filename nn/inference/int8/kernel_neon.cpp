#include <arm_neon.h>

#include "nn/inference/int8/kernel_loops.hpp"

namespace orbital::int8 {
namespace {

struct Neon {
  static constexpr int kLanes = 4;
  // 3 cells x 8 vectors of sums leave 8 of the 32 registers for inputs and weights.
  static constexpr int kTileCells = 3;
  static constexpr int kConvBlock = 32;
  static constexpr int kDenseBlock = 64;

  using Sums = int32x4_t;

  static Sums broadcast(std::uint32_t four) { return vdupq_n_s32(static_cast<int>(four)); }
  /// Activations stay below 128, so the signed product serves.
  static void multiply_add(Sums& sums, Sums four, const std::int8_t* weights) {
    sums = vdotq_s32(sums, vreinterpretq_s8_s32(four), vld1q_s8(weights));
  }

  static float32x4_t to_floats(Sums sums) { return vcvtq_f32_s32(sums); }
  static float32x4_t load(const float* numbers) { return vld1q_f32(numbers); }
  static float32x4_t load(const std::uint8_t* bytes) {
    std::uint32_t four = 0;
    std::memcpy(&four, bytes, sizeof four);
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four)))));
  }
  static float32x4_t load(const std::int16_t* numbers) {
    return vcvtq_f32_s32(vmovl_s16(vld1_s16(numbers)));
  }

  static float32x4_t positive(float32x4_t values) { return vmaxq_f32(values, vdupq_n_f32(0)); }

  static void store(float* out, float32x4_t values) { vst1q_f32(out, values); }
  static void store(std::uint8_t* out, float32x4_t values) {
    // The conversion rounds to the nearest even, and takes what is negative to 0.
    const uint16x4_t halves =
        vmovn_u32(vcvtnq_u32_f32(vminq_f32(values, vdupq_n_f32(kLargestValue))));
    const std::uint32_t four =
        vget_lane_u32(vreinterpret_u32_u8(vmovn_u16(vcombine_u16(halves, halves))), 0);
    std::memcpy(out, &four, sizeof four);
  }
};

}  // namespace

const Kernel& neon_kernel() {
  static constexpr Kernel kKernel = KernelLoops<Neon>::describe("neon");
  return kKernel;
}

}  // namespace orbital::int8
