#pragma once

#include <span>
#include <utility>
#include <vector>

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

#include "nn/architecture.hpp"

namespace orbital {

/// Orbital runs its own threads, so LibTorch must start no more.
inline void use_one_torch_thread() {
  thread_local bool done = false;
  if (!std::exchange(done, true) && at::get_num_threads() != 1) at::set_num_threads(1);
}

inline at::Tensor to_tensor(std::span<const float> values, const at::Device& device) {
  at::Tensor tensor = at::empty({std::ssize(values)}, at::kFloat);
  std::ranges::copy(values, tensor.data_ptr<float>());
  return tensor.to(device);
}

inline std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor here = tensor.cpu();
  return {here.data_ptr<float>(), here.data_ptr<float>() + here.numel()};
}

/// Gives each layer's weights and then its bias, as views of `all`.
inline std::vector<at::Tensor> split_parameters(const Architecture& architecture,
                                                const at::Tensor& all) {
  std::vector<at::Tensor> parts;
  for (const NamedTensor& tensor : architecture.tensors())
    parts.push_back(all.slice(0, tensor.first, tensor.end).view(tensor.shape));
  return parts;
}

inline at::Tensor convolve(at::Tensor in, const at::Tensor& weights, const at::Tensor& bias,
                           bool wraps) {
  const std::int64_t reach = weights.size(3) / 2;
  if (wraps && reach > 0) in = at::cat({in.slice(3, -1), in, in.slice(3, 0, 1)}, 3);
  const std::vector<std::int64_t> stride{1, 1};
  const std::vector<std::int64_t> padding{reach, wraps ? 0 : reach};
  return at::conv2d(in.contiguous(at::MemoryFormat::ChannelsLast), weights, bias, stride, padding);
}

struct TorchLogits {
  at::Tensor policy;  ///< [batch, action]
  at::Tensor value;   ///< [batch, 3]
  /// `margin` and `cells` are undefined without their heads.
  at::Tensor margin;  ///< [batch, 1]
  at::Tensor cells;   ///< [batch, target x cell]
};

/// `input` is [batch, plane x cell] or [batch, plane, row, column], and `parameters` come from
/// `split_parameters`. The TorchScript export traces this function, so it must not read the size
/// of the batch or branch on a tensor's values.
inline TorchLogits run_network(const Architecture& architecture,
                               const std::vector<at::Tensor>& parameters, const at::Tensor& input) {
  const Layout& layout = architecture.layout();
  std::vector<at::Tensor> tensors{
      input.dim() == 4 ? input
                       : input.view({-1, layout.plane_count(), layout.rows, layout.columns})};
  auto parameter = parameters.begin();
  for (int i = 0; i < architecture.layer_count(); ++i) {
    const Layer& layer = architecture.layers()[i];
    const at::Tensor& in = tensors[layer.input];
    at::Tensor out;
    if (layer.kind == Layer::Kind::Pool) {
      // The channels go last, so that the gradient has the convolutions' memory layout.
      out = in.permute({0, 2, 3, 1}).flatten(1, 2).sum(1) / layout.cells();
    } else {
      out = layer.kind == Layer::Kind::Conv ? convolve(in, parameter[0], parameter[1], layout.wraps)
                                            : at::linear(in.flatten(1), parameter[0], parameter[1]);
      parameter += 2;
    }
    if (layer.add) {
      const at::Tensor& added = tensors[*layer.add];
      out.add_(architecture.spreads(i) ? added.view({-1, layer.channels, 1, 1}) : added);
    }
    if (layer.squared) {
      out = at::hardtanh(out, 0, kSquaredClip);
      out = out * out;
    } else if (layer.relu) {
      out.relu_();
    }
    tensors.push_back(std::move(out));
  }
  std::vector<at::Tensor> policy;
  for (const int tensor : architecture.policy()) policy.push_back(tensors[tensor].flatten(1));
  const auto output = [&](std::optional<int> tensor) {
    return tensor ? tensors[*tensor].flatten(1) : at::Tensor();
  };
  return {policy.size() == 1 ? policy[0] : at::cat(policy, 1), output(architecture.value()),
          output(architecture.heads().margin), output(architecture.heads().cells)};
}

}  // namespace orbital
