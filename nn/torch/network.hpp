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
                           bool wraps, int groups) {
  const std::int64_t reach = weights.size(3) / 2;
  if (wraps && reach > 0) in = at::cat({in.slice(3, -1), in, in.slice(3, 0, 1)}, 3);
  const std::vector<std::int64_t> stride{1, 1};
  const std::vector<std::int64_t> padding{reach, wraps ? 0 : reach};
  const std::vector<std::int64_t> dilation{1, 1};
  return at::conv2d(in.contiguous(at::MemoryFormat::ChannelsLast), weights, bias, stride, padding,
                    dilation, groups);
}

struct TorchLogits {
  at::Tensor policy;  ///< [batch, action]
  at::Tensor value;   ///< [batch, 3]
  /// `margin` and `cells` are undefined without their heads.
  at::Tensor margin;  ///< [batch, 1]
  at::Tensor cells;   ///< [batch, target x cell]
};

/// The TorchScript export traces `run`, so it must not read the size of the batch or branch on a
/// tensor's values.
class TorchNetwork {
 public:
  TorchNetwork(Architecture architecture, const at::Device& device)
      : architecture_(std::move(architecture)) {
    const PatternIndex& index = architecture_.pattern_index();
    if (index.rows() == 0) return;
    const auto numbers = [&](const std::vector<std::int32_t>& values) {
      return at::tensor(values).to(device, at::kLong);
    };
    codes_ = at::arange(1, index.base(), at::kLong).view({-1, 1}).to(device);
    cells_ = numbers(index.cells());
    const Patterns& patterns = architecture_.patterns();
    digit_values_ = at::pow(index.base(), at::arange(index.digits(), at::kLong)).to(device) *
                    patterns.group.size();
    first_rows_ = numbers(index.spread_first_rows(patterns.group.size()));
    channel_sources_ = numbers(patterns.group.sources(patterns.channels));
  }

  const Architecture& architecture() const { return architecture_; }

  /// `input` is [batch, plane x cell] or [batch, plane, row, column], and `parameters` come from
  /// `split_parameters`.
  TorchLogits run(const std::vector<at::Tensor>& parameters, const at::Tensor& input) const {
    const Layout& layout = architecture_.layout();
    std::vector<at::Tensor> tensors{
        input.dim() == 4 ? input
                         : input.view({-1, layout.plane_count(), layout.rows, layout.columns})};
    const at::Tensor* parameter = parameters.data();
    for (int i = 0; i < architecture_.layer_count(); ++i) {
      const Layer& layer = architecture_.layers()[i];
      at::Tensor out = operate(layer, tensors[layer.input], parameter);
      if (layer.kind != Layer::Kind::Pool) parameter += 2;
      if (i == 0 && cells_.defined()) out.add_(look_up(parameters.back(), tensors[0]));
      if (layer.add) {
        const at::Tensor& added = tensors[*layer.add];
        out.add_(architecture_.spreads(i) ? added.view({-1, layer.channels, 1, 1}) : added);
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
    for (const int tensor : architecture_.policy()) policy.push_back(tensors[tensor].flatten(1));
    const auto output = [&](std::optional<int> tensor) {
      return tensor ? tensors[*tensor].flatten(1) : at::Tensor();
    };
    return {policy.size() == 1 ? policy[0] : at::cat(policy, 1), output(architecture_.value()),
            output(architecture_.heads().margin), output(architecture_.heads().cells)};
  }

 private:
  at::Tensor operate(const Layer& layer, const at::Tensor& in, const at::Tensor* parameter) const {
    const Layout& layout = architecture_.layout();
    if (layer.kind == Layer::Kind::Dense)
      return at::linear(in.flatten(1), parameter[0], parameter[1]);
    // The channels go last, so that the gradient has the convolutions' memory layout.
    if (layer.kind == Layer::Kind::Pool)
      return in.permute({0, 2, 3, 1}).flatten(1, 2).sum(1) / layout.cells();
    return convolve(in, parameter[0], parameter[1], layout.wraps,
                    layer.kind == Layer::Kind::Depthwise ? layer.channels : 1);
  }

  /// Gives the sums of the patterns' rows, in the shape of the first layer.
  at::Tensor look_up(const at::Tensor& table, const at::Tensor& input) const {
    const Layout& layout = architecture_.layout();
    const PatternIndex& index = architecture_.pattern_index();
    const TensorShape out = architecture_.shape(1);
    const at::Tensor planes = input.slice(1, 0, index.base() - 1).flatten(2).to(at::kLong);
    const at::Tensor digits = at::constant_pad_nd((planes * codes_).amax(1), {0, 1})
                                  .index_select(1, cells_)
                                  .view({-1, index.lookups(), index.digits()});
    const int each = index.lookups() / out.cells;
    const at::Tensor rows = ((digits * digit_values_).sum(2) + first_rows_).view({-1, each});
    const at::Tensor starts = (at::ones_like(rows.select(1, 0)).cumsum(0) - 1) * each;
    const at::Tensor spread =
        table.index_select(1, channel_sources_).view({-1, architecture_.patterns().channels});
    at::Tensor sums =
        at::constant_pad_nd(std::get<0>(at::embedding_bag(spread, rows.flatten(), starts)),
                            {0, out.channels - architecture_.patterns().channels});
    if (!out.on_board) return sums;
    return sums.view({-1, layout.rows, layout.columns, out.channels}).permute({0, 3, 1, 2});
  }

  Architecture architecture_;
  at::Tensor codes_;
  at::Tensor cells_;
  at::Tensor digit_values_;
  at::Tensor first_rows_;
  at::Tensor channel_sources_;
};

}  // namespace orbital
