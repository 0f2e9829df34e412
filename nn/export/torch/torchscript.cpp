#include <sstream>

#include <torch/csrc/jit/api/module.h>

#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "nn/export/export.hpp"
#include "nn/torch/network.hpp"

namespace orbital {
namespace {

std::string variable(int tensor) { return tensor == 0 ? "input" : "x" + std::to_string(tensor); }

/// The TorchScript expression of the layer that makes tensor `number`.
std::string expression(const Layer& layer, int number, const Architecture& architecture) {
  std::string in = variable(layer.input);
  const std::string suffix = std::to_string(number);
  const std::string parameters = ", self.weight" + suffix + ", self.bias" + suffix;
  std::string out;
  if (layer.kind == Layer::Kind::Pool) {
    out = in + ".mean([2, 3])";
  } else if (layer.kind == Layer::Kind::Dense) {
    out = "torch.linear(" + in + ".flatten(1)" + parameters + ")";
  } else {
    std::string padding = layer.kernel == 1 ? "[0, 0]" : "[1, 1]";
    if (architecture.layout().wraps && layer.kernel > 1) {
      in = "torch.cat([" + in + "[:, :, :, -1:], " + in + ", " + in + "[:, :, :, :1]], 3)";
      padding = "[1, 0]";
    }
    out = "torch.conv2d(" + in + parameters + ", [1, 1], " + padding + ")";
  }
  if (layer.add) out += " + " + variable(*layer.add);
  if (architecture.spreads(number - 1)) out += "[:, :, None, None]";
  if (layer.squared)
    return "torch.clamp(" + out + ", 0, " + std::to_string(kSquaredClip) + ").square()";
  return layer.relu ? "torch.relu(" + out + ")" : out;
}

std::string torchscript_export(const Model& model) {
  use_one_torch_thread();
  const Architecture& architecture = model.architecture;
  const std::vector<at::Tensor> parts =
      split_parameters(architecture, to_tensor(model.parameters, at::kCPU));
  auto part = parts.begin();
  torch::jit::Module module("Orbital");
  module.register_attribute("training", c10::BoolType::get(), false);
  std::string source = "def forward(self, input: Tensor):\n";
  for (int number = 1; number <= architecture.layer_count(); ++number) {
    const Layer& layer = architecture.layers()[number - 1];
    if (layer.kind != Layer::Kind::Pool) {
      module.register_parameter("weight" + std::to_string(number), (part++)->clone(), false);
      module.register_parameter("bias" + std::to_string(number), (part++)->clone(), false);
    }
    source += "    " + variable(number) + " = ";
    source += expression(layer, number, architecture) + "\n";
  }
  std::vector<std::string> policy;
  for (const int tensor : architecture.policy()) policy.push_back(variable(tensor) + ".flatten(1)");
  source += "    return torch.cat([" + join(policy, ", ") + "], 1), torch.softmax(" +
            variable(architecture.value()) + ".flatten(1), 1)";
  const auto [margin, cells] = architecture.heads();
  if (margin)
    source += ", " + variable(*margin) + ".flatten(1) * " +
              std::to_string(architecture.layout().margin_range);
  if (cells) source += ", torch.sigmoid(" + variable(*cells) + ".flatten(1))";
  module.define(source + "\n");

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
