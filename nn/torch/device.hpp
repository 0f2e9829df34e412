#pragma once

#include <bit>

#include <ATen/ATen.h>

namespace orbital {

/// Makes a tensor on the host for a copy to or from `device`. Its memory is pinned, without which
/// a copy would wait for the device.
inline at::Tensor host_buffer(at::IntArrayRef sizes, at::ScalarType type,
                              const at::Device& device) {
  return at::empty(sizes, at::TensorOptions(type).pinned_memory(!device.is_cpu()));
}

/// Starts to copy a `host_buffer`, and does not wait. LibTorch keeps its memory until it is read.
inline at::Tensor sent_to(const at::Device& device, const at::Tensor& buffer) {
  return buffer.to(device, buffer.scalar_type(), /*non_blocking=*/true);
}

/// Turns the bytes of encodings, as [batch, byte], into [batch, plane x cell] of 0 and 1.
inline at::Tensor unpack_planes(const at::Tensor& bytes, int planes, int cells) {
  static_assert(std::endian::native == std::endian::little);
  const at::Tensor bits = bytes.unsqueeze(2).bitwise_right_shift(at::arange(8, bytes.options()));
  return bits.view({bytes.size(0), planes, -1}).slice(2, 0, cells).bitwise_and(1).flatten(1);
}

}  // namespace orbital
