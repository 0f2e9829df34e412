#include "training/model_files.hpp"

#include <map>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/output_file.hpp"
#include "nn/checkpoint.hpp"
#include "nn/export/export.hpp"

namespace orbital {
namespace {

PlayerSpec requested_model(const ModelRequest& request) {
  return resolve_model(request.player, request.game_name ? &find_game(*request.game_name) : nullptr,
                       request.compute);
}

std::string format_by_extension(const Path& file) {
  static const std::map<std::string, std::string> formats{
      {".onnx", "onnx"},       {".safetensors", "safetensors"}, {".pt", "torchscript"},
      {".pth", "torchscript"}, {".ts", "torchscript"},          {".torchscript", "torchscript"}};
  const auto found = formats.find(lower_case(file.extension().string()));
  if (found != formats.end()) return found->second;
  throw InputError("cannot tell the format of " + quote(file.string()) +
                   "; end it in .onnx, .pt or .safetensors, or give --format");
}

std::string exported_bytes(const Model& model, const std::string& format) {
  if (format == "onnx") return onnx_bytes(model);
  return format == "torchscript" ? torchscript_bytes(model) : checkpoint_bytes(model);
}

std::string operation_of(const Architecture& architecture, const Layer& layer) {
  const auto name = [&](int tensor) {
    return tensor == 0 ? "input" : architecture.layers()[tensor - 1].name;
  };
  const std::array<std::string, 4> kinds{fmt::format("conv{0}x{0}", layer.kernel), "dense", "pool",
                                         "depthwise3x3"};
  std::string text = fmt::format("{}({})", kinds[static_cast<int>(layer.kind)], name(layer.input));
  if (&layer == architecture.layers().data() && architecture.patterns().planes > 0)
    text += " + patterns(input)";
  if (layer.add) text += " + " + name(*layer.add);
  if (layer.squared) return fmt::format("clamp({}, 0, {})^2", text, kSquaredClip);
  return layer.relu ? "relu(" + text + ")" : text;
}

}  // namespace

ExportResult export_model(const ExportRequest& request) {
  if (!request.out) throw InputError("export needs --out FILE, such as --out model.onnx");
  const std::vector<std::string> formats{"onnx", "torchscript", "safetensors"};
  const std::string format = request.format
                                 ? formats[read_choice("--format", *request.format, formats)]
                                 : format_by_extension(*request.out);
  if (request.is_half && format != "safetensors")
    throw InputError("--half is only for safetensors, not " + format);
  const PlayerSpec spec = requested_model(request);
  const Model& model = *spec.model();
  OutputFile(*request.out, {spec.model_file()})
      .replace(request.is_half ? half_checkpoint_bytes(model) : exported_bytes(model, format));
  return {*request.out, format, model.game->name()};
}

Json inspect_model(const ModelRequest& request) {
  const PlayerSpec spec = requested_model(request);
  const Model& model = *spec.model();
  const Architecture& architecture = model.architecture;
  const Layout& layout = architecture.layout();
  Json json{
      {"file", spec.model_file().empty() ? Json() : Json(spec.model_file().string())},
      {"game", model.game->name()},
      {"encoding_version", model.game->info().encoding_version},
      {"kind", model.graph ? "onnx" : network_kind_names()[static_cast<int>(model.size.kind)]}};
  if (!model.graph) {
    json.update({{"blocks", model.size.blocks},
                 {"channels", model.size.channels},
                 {"pooling", model.size.pooling},
                 {"activation", activation_names()[static_cast<int>(model.size.activation)]},
                 {"patterns", architecture.patterns().planes},
                 {"pattern_rows", architecture.pattern_index().rows()},
                 {"symmetric", model.size.is_symmetric()},
                 {"parameters", architecture.parameter_count()},
                 {"multiply_adds", architecture.multiply_adds()},
                 {"int8_error", json_number(model.quantisation.error)}});
  }
  json.update({{"input_shape", {layout.plane_count(), layout.rows, layout.columns}},
               {"input_planes", layout.planes},
               {"actions", layout.actions()}});
  for (int i = 0; i < architecture.layer_count(); ++i) {
    const Layer& layer = architecture.layers()[i];
    json["layers"].push_back(
        {{"name", layer.name},
         {"channels", layer.channels},
         {"parameters", architecture.slot(i).end - architecture.slot(i).weights},
         {"computes", operation_of(architecture, layer)}});
  }
  return json;
}

}  // namespace orbital
