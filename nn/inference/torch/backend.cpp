#include <c10/core/InferenceMode.h>
#include <torch/cuda.h>
#include <torch/version.h>

#include "nn/inference/inference.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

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
    use_one_torch_thread();
    const c10::InferenceMode inference;
    const Layout& layout = network_->layers.architecture().layout();
    const at::Tensor batch = at::zeros({std::ssize(inputs), layout.inputs()}, at::kFloat);
    auto* row = batch.data_ptr<float>();
    for (const Encoding* input : inputs) {
      input->for_each_mark([&](int plane, int cell) { row[plane * layout.cells() + cell] = 1; });
      row += layout.inputs();
    }
    const TorchLogits out = network_->layers.run(network_->parameters, batch.to(network_->device));
    logits.resize(inputs.size(), layout.actions());
    at::from_blob(logits.policy.data(), out.policy.sizes(), at::kFloat).copy_(out.policy);
    at::from_blob(logits.value.data(), out.value.sizes(), at::kFloat).copy_(out.value);
    if (out.margin.defined())
      at::from_blob(logits.margin.data(), out.margin.sizes(), at::kFloat).copy_(out.margin);
  }

  Batching batching() const override {
    const int positions = network_->device.is_cpu() ? 64 : 256;
    return {positions, positions};
  }

 private:
  std::shared_ptr<const PlacedNetwork> network_;
};

BackendFactory backends(const Model& model, const std::string& device) {
  use_one_torch_thread();
  auto network = std::make_shared<PlacedNetwork>(
      PlacedNetwork{{model.architecture, at::Device(device)}, at::Device(device), {}});
  const at::Tensor all = to_tensor(model.parameters, network->device);
  for (const at::Tensor& part : split_parameters(model.architecture, all)) {
    network->parameters.push_back(part.clone(part.dim() == 4 ? at::MemoryFormat::ChannelsLast
                                                             : at::MemoryFormat::Contiguous));
  }
  return [network] { return std::make_unique<TorchBackend>(network); };
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::TorchInference orbital_inference{
    TORCH_VERSION, [] { return static_cast<int>(torch::cuda::device_count()); }, orbital::backends};
