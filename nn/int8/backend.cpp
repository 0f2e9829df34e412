#include "nn/int8/backend.hpp"

#include <algorithm>
#include <utility>

#include "nn/int8/packing.hpp"
#include "nn/outputs.hpp"

namespace orbital::int8 {
namespace {

struct PackedNetwork {
  Architecture architecture;
  Kernel kernel;
  std::vector<PackedLayer> layers;
};

class Int8Backend final : public Backend {
 public:
  explicit Int8Backend(std::shared_ptr<const PackedNetwork> network)
      : network_(std::move(network)), architecture_(network_->architecture) {
    std::size_t scratch_size = 0;
    for (int tensor = 0; tensor <= architecture_.layer_count(); ++tensor) {
      Tensor& buffer = tensors_.emplace_back();
      buffer.stride = padded_channels(architecture_, tensor);
      // The extra cell stays zero, for taps that fall off the board.
      const std::size_t size = (architecture_.shape(tensor).cells + std::size_t{1}) * buffer.stride;
      if (architecture_.is_hidden(tensor)) {
        buffer.hidden.resize(size);
      } else {
        buffer.logits.resize(size);
      }
      scratch_size = std::max(scratch_size, size);
    }
    scratch_.resize(scratch_size);
    for (int i = 0; i < architecture_.layer_count(); ++i) jobs_.push_back(job_for(i));
  }

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    logits.resize(inputs.size(), architecture_.layout().actions());
    for (std::size_t position = 0; position < inputs.size(); ++position) {
      std::ranges::fill(tensors_[0].hidden, 0);
      inputs[position]->for_each_mark(
          [bytes = tensors_[0].hidden.data(), stride = tensors_[0].stride](int plane, int cell) {
            bytes[cell * stride + plane] = 1;
          });
      for (int i = 0; i < architecture_.layer_count(); ++i) run_layer(i);
      collect_outputs(architecture_, position, logits, [&](int tensor, int cell, int channel) {
        return tensors_[tensor].logits[cell * tensors_[tensor].stride + channel];
      });
    }
  }

 private:
  struct Tensor {
    int stride = 0;
    Aligned<std::uint8_t> hidden;
    Aligned<float> logits;
  };

  Job job_for(int index) {
    const Layer& layer = architecture_.layers()[index];
    const PackedLayer& packed = network_->layers[index];
    Tensor& out = tensors_[index + 1];
    return {.input = tensors_[layer.input].hidden.data(),
            .groups = packed.groups,
            .channels = out.stride,
            .taps = layer.taps(),
            .weights = packed.weights.data(),
            .scale = packed.scale.data(),
            .bias = packed.bias.data(),
            .added = layer.add ? tensors_[*layer.add].hidden.data() : nullptr,
            .added_scale = packed.added_scale.data(),
            .hidden = out.hidden.empty() ? nullptr : out.hidden.data(),
            .logits = out.logits.data(),
            .tiles = packed.tiles.data(),
            .tile_count = static_cast<int>(packed.tiles.size()),
            .scratch = scratch_.data()};
  }

  void run_layer(int index) {
    const Layer& layer = architecture_.layers()[index];
    switch (layer.kind) {
      case Layer::Kind::Conv:
        return network_->kernel.convolve(jobs_[index]);
      case Layer::Kind::Dense:
        return network_->kernel.dense(jobs_[index]);
      case Layer::Kind::Pool:
        return pool(jobs_[index], tensors_[layer.input].stride);
    }
  }

  void pool(const Job job, int input_stride) const {
    const int channels = std::min(input_stride, job.channels);
    const int cells = architecture_.layout().cells();
    int* __restrict sums = job.scratch;
    std::fill_n(sums, channels, 0);
    for (int cell = 0; cell < cells; ++cell) {
      for (int c = 0; c < channels; ++c) sums[c] += job.input[cell * input_stride + c];
    }
    for (int c = 0; c < channels; ++c) {
      const float rounded_up = static_cast<float>(sums[c]) * job.scale[c] + 0.5F;
      job.hidden[c] = static_cast<std::uint8_t>(std::min(float{kLargestValue}, rounded_up));
    }
  }

  std::shared_ptr<const PackedNetwork> network_;
  const Architecture& architecture_;
  std::vector<Tensor> tensors_;
  Aligned<int> scratch_;
  std::vector<Job> jobs_;
};

}  // namespace

BackendFactory backends(const Model& model, const Kernel& kernel) {
  auto network = std::make_shared<PackedNetwork>(PackedNetwork{model.architecture, kernel, {}});
  for (int i = 0; i < model.architecture.layer_count(); ++i) {
    network->layers.push_back(pack_layer(model, i, kernel));
  }
  return [network] { return std::make_unique<Int8Backend>(network); };
}

}  // namespace orbital::int8
