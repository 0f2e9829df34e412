#include <sstream>

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/frontend/tracer.h>

#include "nn/checkpoint.hpp"
#include "nn/export/export.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

/// Gives the module a `forward` method, by tracing the network on one empty position.
void trace_forward(torch::jit::Module& module, const Architecture& architecture,
                   const std::vector<at::Tensor>& parameters) {
  const Layout& layout = architecture.layout();
  const TorchNetwork network(architecture, at::kCPU);
  const auto forward = [&](torch::jit::Stack inputs) -> torch::jit::Stack {
    const TorchLogits logits = network.run(parameters, inputs[0].toTensor());
    std::vector<c10::IValue> outputs{logits.policy, logits.value.softmax(1)};
    if (logits.margin.defined()) outputs.emplace_back(logits.margin * layout.margin_range);
    if (logits.cells.defined()) outputs.emplace_back(logits.cells.sigmoid());
    return {c10::ivalue::Tuple::create(std::move(outputs))};
  };
  const at::Tensor example = at::zeros({1, layout.plane_count(), layout.rows, layout.columns});
  const auto unnamed = [](const at::Tensor&) { return std::string(); };
  const auto traced = torch::jit::tracer::trace({example}, forward, unnamed, /*strict=*/true,
                                                /*force_outplace=*/false, &module, {"input"});
  module.type()->addMethod(module._ivalue()->compilation_unit()->create_function(
      c10::QualifiedName(*module.type()->name(), "forward"), traced.first->graph));
}

std::string torchscript_export(const Model& model) {
  use_one_torch_thread();
  const Architecture& architecture = model.architecture;
  std::vector<at::Tensor> parameters =
      split_parameters(architecture, to_tensor(model.parameters, at::kCPU));
  torch::jit::Module module("Orbital");
  module.register_attribute("training", c10::BoolType::get(), false);
  auto parameter = parameters.begin();
  for (int number = 1; number <= architecture.layer_count(); ++number) {
    if (architecture.layers()[number - 1].kind == Layer::Kind::Pool) continue;
    for (const char* name : {"weight", "bias"}) {
      *parameter = parameter->clone();
      module.register_parameter(name + std::to_string(number), *parameter++, false);
    }
  }
  if (parameter != parameters.end()) {
    *parameter = parameter->clone();
    module.register_parameter("patterns", *parameter, false);
  }
  trace_forward(module, architecture, parameters);

  torch::jit::ExtraFilesMap extra_files;
  for (const auto& [key, value] : model_metadata(model)) {
    extra_files[key] = value;
    module.register_attribute(key, c10::StringType::get(), value);
  }
  // `wraps` is text like the other metadata, and in Python the text "false" is true.
  module.register_attribute("board_wraps", c10::BoolType::get(), architecture.layout().wraps);
  std::ostringstream bytes;
  module.save(bytes, extra_files);
  return bytes.str();
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::Exporter orbital_torchscript = orbital::torchscript_export;
