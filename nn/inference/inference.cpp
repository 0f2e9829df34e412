#include "nn/inference/inference.hpp"

#include <utility>

#include "core/support/log.hpp"
#include "nn/inference/int8/backend.hpp"
#include "nn/inference/outputs.hpp"
#include "nn/onnx_model.hpp"

namespace orbital {
namespace {

constexpr float kLargestInt8Error = 0.08F;

class NetworkEvaluator final : public Evaluator {
 public:
  explicit NetworkEvaluator(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

  void evaluate(std::span<Query* const> queries) override {
    inputs_.clear();
    for (const Query* query : queries) inputs_.push_back(&query->input);
    backend_->forward(inputs_, logits_);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      Query& query = *queries[i];
      legal_priors(logits_, i, {query.legal.begin(), query.legal.end()}, query.priors);
      query.wdl = wdl_of(logits_, i);
      query.margin = margin_of(logits_, i);
    }
  }
  Batching batching() const override { return backend_->batching(); }

 private:
  std::unique_ptr<Backend> backend_;
  std::vector<const Encoding*> inputs_;
  Logits logits_;
};

BackendKind default_kind(const Model& model, const std::string& device) {
  if (device != "cpu") return BackendKind::Torch;
  if (model.quantisation.error <= kLargestInt8Error) return BackendKind::Int8;
  warn("this network quantises badly, so it runs in float, which is slower");
  return BackendKind::Eigen;
}

}  // namespace

const std::vector<std::string>& backend_names() {
  static const std::vector<std::string> names{"int8", "eigen", "torch"};
  return names;
}

BackendFactory make_backends(const Model& model, std::optional<BackendKind> kind,
                             const std::string& device) {
  if (kind) expect_layers(model, "the back end " + backend_names()[static_cast<int>(*kind)]);
  if (model.graph) {
    if (device != "cpu") warn("an ONNX graph runs on the CPU, whatever --device says");
    return model.graph->backends;
  }
  if (kind && kind != BackendKind::Torch && device != "cpu") {
    warn("the " + backend_names()[static_cast<int>(*kind)] +
         " back end runs on the CPU, whatever --device says");
  }
  switch (kind ? *kind : default_kind(model, device)) {
    case BackendKind::Int8:
      return int8::backends(model, int8::chosen_kernel());
    case BackendKind::Eigen:
      return eigen_backends(model);
    case BackendKind::Torch:
      break;
  }
  return torch_inference().backends(model, device);
}

EvaluatorFactory network_evaluators(BackendFactory backends) {
  return
      [backends = std::move(backends)] { return std::make_unique<NetworkEvaluator>(backends()); };
}

}  // namespace orbital
