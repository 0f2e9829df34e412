#include <bit>
#include <cstring>

#include <ATen/Version.h>
#include <c10/core/DeviceGuard.h>
#include <c10/core/InferenceMode.h>
#include <torch/version.h>

#include "nn/inference/inference.hpp"
#include "nn/torch/device.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

/// A GPU takes about as long for a thousand positions of a small network as for one.
constexpr Batching kDeviceBatching{.games = 1024, .leaves = 256};
constexpr Batching kCpuBatching{.games = 64, .leaves = 64};

struct PlacedNetwork {
  TorchNetwork layers;
  at::Device device;
  std::vector<at::Tensor> parameters;
};

class TorchBackend final : public Backend {
 public:
  explicit TorchBackend(std::shared_ptr<const PlacedNetwork> network)
      : network_(std::move(network)) {}

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    if (inputs.empty()) return logits.resize(0, 0);
    use_one_torch_thread();
    const c10::InferenceMode inference;
    const c10::DeviceGuard on_device(network_->device);
    const Layout& layout = network_->layers.architecture().layout();
    const at::Tensor planes = unpack_planes(sent_to(network_->device, packed(inputs)),
                                            layout.plane_count(), layout.cells());
    const TorchLogits out = network_->layers.run(network_->parameters,
                                                 planes.to(network_->parameters[0].scalar_type()));
    std::vector<at::Tensor> heads{out.policy, out.value};
    if (out.margin.defined()) heads.push_back(out.margin);
    const at::Tensor joined = at::cat(heads, 1).slice(0, 0, std::ssize(inputs)).to(at::kFloat);
    // This is the only wait for the device.
    const at::Tensor answers =
        host_buffer(joined.sizes(), at::kFloat, network_->device).copy_(joined);

    const int actions = layout.actions();
    logits.resize(inputs.size(), actions);
    const float* row = answers.data_ptr<float>();
    for (std::size_t i = 0; i < inputs.size(); ++i, row += answers.size(1)) {
      std::copy_n(row, actions, &logits.policy[i * actions]);
      std::copy_n(row + actions, 3, &logits.value[i * 3]);
      logits.margin[i] = out.margin.defined() ? row[actions + 3] : 0;
    }
  }

  Batching batching() const override {
    return network_->device.is_cpu() ? kCpuBatching : kDeviceBatching;
  }

 private:
  /// A GPU's libraries plan each shape anew, so its batches are filled up to a power of two.
  at::Tensor packed(std::span<const Encoding* const> inputs) const {
    const auto rows = static_cast<std::int64_t>(
        network_->device.is_cpu() ? inputs.size() : std::bit_ceil(inputs.size()));
    const auto each = static_cast<std::int64_t>(inputs[0]->words().size_bytes());
    at::Tensor bytes = host_buffer({rows, each}, at::kByte, network_->device);
    for (std::int64_t row = 0; row < rows; ++row) {
      std::memcpy(bytes.data_ptr<std::uint8_t>() + row * each,
                  inputs[row % inputs.size()]->words().data(), each);
    }
    return bytes;
  }

  std::shared_ptr<const PlacedNetwork> network_;
};

BackendFactory backends(const Model& model, const std::string& name) {
  use_one_torch_thread();
  const at::Device device(name);
  auto network =
      std::make_shared<PlacedNetwork>(PlacedNetwork{{model.architecture, device}, device, {}});
  const at::Tensor all =
      to_tensor(model.parameters, device).to(device.is_cpu() ? at::kFloat : at::kHalf);
  for (const at::Tensor& part : split_parameters(model.architecture, all)) {
    network->parameters.push_back(part.clone(part.dim() == 4 ? at::MemoryFormat::ChannelsLast
                                                             : at::MemoryFormat::Contiguous));
  }
  return [network] { return std::make_unique<TorchBackend>(network); };
}

/// `PrivateUse1` is LibTorch's place for a device of another maker, under that maker's name.
std::optional<int> device_count(const std::string& kind) {
  for (const c10::DeviceType type : {at::kCUDA, c10::DeviceType::PrivateUse1}) {
    if (c10::impl::hasDeviceGuardImpl(type) && kind == c10::DeviceTypeName(type, true))
      return c10::impl::getDeviceGuardImpl(type)->deviceCount();
  }
  return std::nullopt;
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::TorchInference orbital_inference{
    TORCH_VERSION, at::show_config, orbital::device_count, orbital::backends};
