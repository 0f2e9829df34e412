#include "nn/inference/int8/backend.hpp"

#include <algorithm>
#include <utility>

#include "nn/inference/int8/packing.hpp"
#include "nn/inference/outputs.hpp"

namespace orbital::int8 {
namespace {

struct PackedNetwork {
  Architecture architecture;
  Kernel kernel;
  std::vector<PackedLayer> layers;
};

/// With so many positions, loading a dense layer's weights costs little beside using them.
constexpr int kDenseBatch = 16;

class Int8Backend final : public Backend {
 public:
  explicit Int8Backend(std::shared_ptr<const PackedNetwork> network)
      : network_(std::move(network)),
        architecture_(network_->architecture),
        jobs_(architecture_.layer_count()) {
    for (int tensor = 0; tensor <= architecture_.layer_count(); ++tensor) {
      spacings_.push_back(spacing_of(architecture_, tensor));
    }
    const bool convolves =
        std::ranges::count(architecture_.layers(), Layer::Kind::Conv, &Layer::kind) > 0;
    workspaces_.resize(convolves ? 1 : kDenseBatch);
    for (Workspace& workspace : workspaces_) prepare(workspace);
  }

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    logits.resize(inputs.size(), architecture_.layout().actions());
    for (std::size_t first = 0; first < inputs.size(); first += workspaces_.size()) {
      const int count = static_cast<int>(std::min(workspaces_.size(), inputs.size() - first));
      for (int i = 0; i < count; ++i) write_input(*inputs[first + i], workspaces_[i].hidden[0]);
      for (int layer = 0; layer < architecture_.layer_count(); ++layer) run_layer(layer, count);
      for (int i = 0; i < count; ++i) {
        collect_outputs(architecture_, first + i, logits, [&](int tensor, int cell, int channel) {
          return workspaces_[i].logits[tensor][cell * spacings_[tensor].cell + channel];
        });
      }
    }
  }

  Batching batching() const override { return {.games = static_cast<int>(workspaces_.size())}; }

 private:
  /// Holds one position's tensors, each in `hidden` or in `logits`.
  struct Workspace {
    std::vector<Aligned<std::uint8_t>> hidden;
    std::vector<Aligned<float>> logits;
    Aligned<int> scratch;
  };

  void prepare(Workspace& workspace) {
    for (int tensor = 0; tensor <= architecture_.layer_count(); ++tensor) {
      // The extra cell stays zero, for taps that fall off the board.
      const std::size_t size = spacings_[tensor].size + spacings_[tensor].cell;
      workspace.hidden.emplace_back(architecture_.is_hidden(tensor) ? size : 0);
      workspace.logits.emplace_back(architecture_.is_hidden(tensor) ? 0 : size);
      workspace.scratch.resize(std::max(workspace.scratch.size(), size));
    }
    for (int i = 0; i < architecture_.layer_count(); ++i) jobs_[i].push_back(job_for(i, workspace));
  }

  Job job_for(int index, Workspace& workspace) const {
    const Layer& layer = architecture_.layers()[index];
    const PackedLayer& packed = network_->layers[index];
    return {
        .input = workspace.hidden[layer.input].data(),
        .groups = packed.groups,
        .channels = spacings_[index + 1].cell,
        .taps = layer.taps(),
        .weights = packed.weights.data(),
        .scale = packed.scale.data(),
        .bias = packed.bias.data(),
        .added = layer.add ? workspace.hidden[*layer.add].data() : nullptr,
        .added_spacing = architecture_.spreads(index) ? 0 : spacings_[index + 1].cell,
        .added_scale = packed.added_scale.data(),
        .hidden = architecture_.is_hidden(index + 1) ? workspace.hidden[index + 1].data() : nullptr,
        .logits = workspace.logits[index + 1].data(),
        .tiles = packed.tiles.data(),
        .tile_count = static_cast<int>(packed.tiles.size()),
        .scratch = workspace.scratch.data(),
        .is_sparse = layer.input == 0,
        .is_squared = layer.squared};
  }

  void write_input(const Encoding& input, Aligned<std::uint8_t>& tensor) const {
    std::ranges::fill(tensor, 0);
    input.for_each_mark([bytes = tensor.data(), spacing = spacings_[0]](int plane, int cell) {
      bytes[cell * spacing.cell + plane * spacing.channel] = 1;
    });
  }

  void run_layer(int index, int count) {
    if (!architecture_.is_needed_by_search(index)) return;
    const Layer& layer = architecture_.layers()[index];
    if (layer.kind == Layer::Kind::Dense) return network_->kernel.dense(jobs_[index].data(), count);
    for (const Job& job : std::span(jobs_[index]).first(count)) {
      if (layer.kind == Layer::Kind::Conv) {
        network_->kernel.convolve(job);
      } else {
        pool(job, spacings_[layer.input].cell);
      }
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
  std::vector<Spacing> spacings_;
  std::vector<Workspace> workspaces_;
  /// Each layer has a job for each workspace.
  std::vector<std::vector<Job>> jobs_;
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
