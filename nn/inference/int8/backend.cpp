#include "nn/inference/int8/backend.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "nn/inference/int8/packing.hpp"
#include "nn/inference/outputs.hpp"

namespace orbital::int8 {
namespace {

struct PackedNetwork {
  Architecture architecture;
  Kernel kernel;
  std::vector<PackedLayer> layers;
  PackedTable table;
};

/// With so many positions, loading a dense layer's weights costs little beside using them.
constexpr int kDenseBatch = 16;

class Int8Backend final : public Backend {
 public:
  explicit Int8Backend(std::shared_ptr<const PackedNetwork> network)
      : network_(std::move(network)),
        architecture_(network_->architecture),
        jobs_(architecture_.layer_count()),
        lookup_(architecture_.pattern_index()) {
    for (int tensor = 0; tensor <= architecture_.layer_count(); ++tensor) {
      spacings_.push_back(spacing_of(architecture_, tensor));
    }
    counting_.resize(architecture_.layout().cells());
    std::iota(counting_.begin(), counting_.end(), 0);
    pooled_.resize(std::ranges::max(spacings_, {}, &Spacing::cell).cell);
    const bool convolves =
        std::ranges::count(architecture_.layers(), Layer::Kind::Conv, &Layer::kind) > 0;
    workspaces_.resize(convolves ? 1 : kDenseBatch);
    for (Workspace& workspace : workspaces_) prepare(workspace);
  }

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    logits.resize(inputs.size(), architecture_.layout().actions());
    for (std::size_t first = 0; first < inputs.size(); first += workspaces_.size()) {
      const int count = static_cast<int>(std::min(workspaces_.size(), inputs.size() - first));
      for (int i = 0; i < count; ++i) read_input(*inputs[first + i], workspaces_[i]);
      for (int layer = 0; layer < architecture_.layer_count(); ++layer) run_layer(layer, count);
      for (int i = 0; i < count; ++i) {
        collect_outputs(architecture_, first + i, logits, [&](int tensor, int cell, int channel) {
          return workspaces_[i].logits[tensor][cell * spacings_[tensor].cell + channel];
        });
      }
    }
  }

  /// A batch saves only a part of the time here, so a tree must be large to afford one.
  Batching batching() const override {
    const auto size = static_cast<int>(workspaces_.size());
    return {.games = size, .leaves = size, .simulations_each_leaf = 128};
  }

 private:
  /// Holds one position's tensors, each in `hidden` or in `logits`.
  struct Workspace {
    std::vector<Aligned<std::uint8_t>> hidden;
    std::vector<Aligned<float>> logits;
    Aligned<std::int16_t> pattern_sums;
    Aligned<int> scratch;
  };

  bool has_table() const { return !network_->table.rows.empty(); }

  void prepare(Workspace& workspace) {
    for (int tensor = 0; tensor <= architecture_.layer_count(); ++tensor) {
      // The extra cell stays zero, for taps that fall off the board.
      const std::size_t size = spacings_[tensor].size + spacings_[tensor].cell;
      workspace.hidden.emplace_back(architecture_.is_hidden(tensor) ? size : 0);
      workspace.logits.emplace_back(architecture_.is_hidden(tensor) ? 0 : size);
      workspace.scratch.resize(std::max(workspace.scratch.size(), size));
    }
    workspace.pattern_sums.resize(std::size_t(architecture_.pattern_index().runs()) *
                                  spacings_[1].cell);
    for (int i = 0; i < architecture_.layer_count(); ++i) jobs_[i].push_back(job_for(i, workspace));
  }

  Job job_for(int index, Workspace& workspace) const {
    const Layer& layer = architecture_.layers()[index];
    const PackedLayer& packed = network_->layers[index];
    return {
        .input = workspace.hidden[layer.input].data(),
        .groups = packed.groups,
        .channels = spacings_[index + 1].cell,
        .cells = architecture_.shape(index + 1).cells,
        .taps = layer.taps(),
        .weights = packed.weights.data(),
        .filters = packed.filters.data(),
        .tap_offsets = packed.tap_offsets.data(),
        .scale = packed.scale.data(),
        .bias = packed.bias.data(),
        .added = layer.add ? workspace.hidden[*layer.add].data() : nullptr,
        .added_spacing = architecture_.spreads(index) ? 0 : spacings_[index + 1].cell,
        .added_scale = packed.added_scale.data(),
        .pattern_sums = index == 0 && has_table() ? workspace.pattern_sums.data() : nullptr,
        .pattern_scale = network_->table.scale.data(),
        .hidden = architecture_.is_hidden(index + 1) ? workspace.hidden[index + 1].data() : nullptr,
        .logits = workspace.logits[index + 1].data(),
        .tiles = packed.tiles.data(),
        .tile_count = static_cast<int>(packed.tiles.size()),
        .scratch = workspace.scratch.data(),
        .is_sparse = layer.input == 0,
        .is_squared = layer.squared,
        .has_short_sums = packed.has_short_sums};
  }

  void look_up(const Encoding& input, std::int16_t* sums) {
    lookup_.find_rows(input);
    const PatternIndex& index = architecture_.pattern_index();
    const Patterns& patterns = architecture_.patterns();
    const int spacing = spacings_[1].cell;
    network_->kernel.look_up({network_->table.rows.data(), patterns.channels, lookup_.rows().data(),
                              index.run_starts().data(), index.runs(), sums, spacing});
    for (int run = 1; run < patterns.group.size(); ++run) {
      patterns.group.add_image(
          run, std::span<const std::int16_t>(sums + run * spacing, patterns.channels), sums);
    }
  }

  void read_input(const Encoding& input, Workspace& workspace) {
    if (has_table()) look_up(input, workspace.pattern_sums.data());
    Aligned<std::uint8_t>& tensor = workspace.hidden[0];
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
      } else if (layer.kind == Layer::Kind::Depthwise) {
        network_->kernel.filter(job);
      } else {
        pool(job, spacings_[layer.input].cell);
      }
    }
  }

  void pool(const Job job, int input_stride) {
    const int channels = std::min(input_stride, job.channels);
    const int cells = architecture_.layout().cells();
    // The kernel adds up rows of bytes in 16 bits, so a large board goes in several runs.
    constexpr int kRun = INT16_MAX / kLargestValue;
    std::fill_n(job.scratch, channels, 0);
    for (int first = 0; first < cells; first += kRun) {
      const std::array run{first, std::min(cells, first + kRun)};
      network_->kernel.look_up({reinterpret_cast<const std::int8_t*>(job.input), input_stride,
                                counting_.data(), run.data(), 1, pooled_.data(), 0});
      for (int c = 0; c < channels; ++c) job.scratch[c] += pooled_[c];
    }
    const int* const sums = job.scratch;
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
  PatternLookup lookup_;
  /// Pooling needs the numbers of all cells, and room for a sum of each channel.
  std::vector<int> counting_;
  std::vector<std::int16_t> pooled_;
};

}  // namespace

BackendFactory backends(const Model& model, const Kernel& kernel) {
  auto network = std::make_shared<PackedNetwork>(
      PackedNetwork{model.architecture, kernel, {}, pack_table(model)});
  for (int i = 0; i < model.architecture.layer_count(); ++i) {
    network->layers.push_back(pack_layer(model, i, kernel));
  }
  return [network] { return std::make_unique<Int8Backend>(network); };
}

}  // namespace orbital::int8
