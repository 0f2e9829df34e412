#include "nn/checkpoint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "core/support/text.hpp"
#include "nn/onnx_model.hpp"
#include "nn/safetensors.hpp"

namespace orbital {
namespace {

constexpr const char* kFormat = "orbital-checkpoint";
constexpr const char* kGraph = "onnx";
/// Lists the games that have gained planes since then.
const std::map<std::string, int> kPlanesBeforeVersion4{{"atoms", 40}};

/// The names follow the order of `Layer::Kind`.
const std::vector<std::string>& operation_names() {
  static const std::vector<std::string> names{"conv", "dense", "pool", "depthwise"};
  return names;
}

Patterns read_patterns(const TensorFile& file) {
  if (!file.metadata.contains("patterns")) return {};
  const Json stored = parse_json(file.text("patterns"));
  Patterns patterns{stored.at("planes").get<int>(), stored.at("channels").get<int>()};
  for (const Json& shape : stored.at("shapes")) {
    patterns.shapes.emplace_back();
    for (const Json& offset : shape) {
      patterns.shapes.back().push_back(
          {offset.at(0).get<std::int8_t>(), offset.at(1).get<std::int8_t>()});
    }
  }
  patterns.group = SymmetryGroup(stored.at("symmetries").get<std::vector<std::vector<int>>>());
  return patterns;
}

Architecture read_architecture(const TensorFile& file, const Layout& layout) {
  std::vector<Layer> layers;
  for (const Json& entry : parse_json(file.text("layers"))) {
    const int kind =
        read_choice("a layer's op", entry.at("op").get<std::string>(), operation_names());
    const Json& add = entry.at("add");
    layers.push_back({entry.at("name").get<std::string>(), static_cast<Layer::Kind>(kind),
                      entry.at("input").get<int>(), entry.at("channels").get<int>(),
                      entry.at("kernel").get<int>(),
                      add.is_null() ? std::nullopt : std::optional(add.get<int>()),
                      entry.at("relu").get<bool>(), entry.value("squared", false)});
  }
  const Json outputs = parse_json(file.text("outputs"));
  const auto head = [&](const char* name) {
    return outputs.contains(name) ? std::optional(outputs[name].get<int>()) : std::nullopt;
  };
  return {layout,
          std::move(layers),
          outputs.at("policy").get<std::vector<int>>(),
          outputs.at("value").get<int>(),
          {head("margin"), head("cells")},
          read_patterns(file)};
}

NetworkSize read_size(const TensorFile& file) {
  const Json size = parse_json(file.text("network"));
  if (size.at("kind") == kGraph) return {};
  const int kind =
      read_choice("the kind", size.at("kind").get<std::string>(), network_kind_names());
  const int activation =
      read_choice("the activation", size.value("activation", "relu"), activation_names());
  return {static_cast<NetworkKind>(kind),      size.at("blocks").get<int>(),
          size.at("channels").get<int>(),      size.value("pooling", 0),
          static_cast<Activation>(activation), size.value("patterns", 0),
          size.value("symmetric", false)};
}

/// Returns the game's layout without the planes that were added after the checkpoint was written.
Layout saved_layout(const TensorFile& file, const Game& game) {
  Layout layout = game.layout();
  const auto planes = parse_json(file.text("input_planes")).get<std::vector<std::string>>();
  if (!planes.empty() && std::ranges::mismatch(planes, layout.planes).in1 == planes.end()) {
    layout.planes = planes;
  }
  return layout;
}

void read_weights(const TensorFile& file, Model& model) {
  const Architecture& architecture = model.architecture;
  model.quantisation.scales.resize(architecture.layer_count() + 1);
  model.quantisation.scales[0].assign(architecture.shape(0).channels, 1);
  for (const NamedTensor& tensor : architecture.tensors())
    std::ranges::copy(file.values(tensor.name, tensor.shape), std::back_inserter(model.parameters));
  for (int i = 0; i < architecture.layer_count(); ++i) {
    const Layer& layer = architecture.layers()[i];
    if (!architecture.is_hidden(i + 1)) continue;
    const std::vector<float>& scales = file.values(layer.name + ".int8_scale", {layer.channels});
    if (std::ranges::min(scales) <= 0) throw InputError("an int8 scale is not above 0");
    model.quantisation.scales[i + 1] = scales;
  }
}

const Game& read_game(const TensorFile& file) {
  const Game& game = find_game(file.text("game"));
  if (file.text("encoding_version") != std::to_string(game.info().encoding_version)) {
    throw InputError(fmt::format("it has input encoding {} of {}, but this Orbital has {}",
                                 quote(file.text("encoding_version")), game.name(),
                                 game.info().encoding_version));
  }
  return game;
}

Model read_model(const TensorFile& file) {
  const Game& game = read_game(file);
  if (file.blobs.contains(kGraph)) return onnx_model(file.blobs.at(kGraph), game);
  Model model{&game, read_size(file), read_architecture(file, saved_layout(file, game)), {}};
  read_weights(file, model);
  model.quantisation.error =
      static_cast<float>(read_number("int8_error", file.text("int8_error"), 0, 1));
  model.quantisation.has_short_sums = file.metadata.contains("int8_sums");
  if (model.architecture.layout() != game.layout())
    set_plane_count(model, game.layout().plane_count());
  model.quantisation.is_stale = file.text("checksum") == kEdited;
  return model;
}

template <class Read>
auto naming_the_source(const std::string& source, Read read) {
  const std::string prefix = "cannot load checkpoint " + quote(source) + ": ";
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(prefix + error.what());
  } catch (const Json::exception&) {
    throw InputError(prefix + "its description of the network is malformed");
  }
}

CheckpointLabel label_of(std::string_view start, std::size_t size, const std::string& source) {
  return naming_the_source(source, [&] {
    const TensorFile file{peek_safetensors(start, size, kFormat, kCheckpointVersion), {}};
    return CheckpointLabel{&find_game(file.text("game")), read_size(file), file.text("checksum")};
  });
}

bool is_onnx(const Path& path) { return lower_case(path.extension().string()) == ".onnx"; }

/// A file from another program may name its game, but cannot know the version of its encoding.
const Game* game_of(const OnnxFile& file) {
  if (!file.metadata.contains("game")) return nullptr;
  return file.metadata.contains("encoding_version") ? &read_game({file.metadata, {}})
                                                    : &find_game(file.metadata.at("game"));
}

}  // namespace

Json layers_json(const Architecture& architecture) {
  Json layers = Json::array();
  for (const Layer& layer : architecture.layers()) {
    layers.push_back({{"name", layer.name},
                      {"op", operation_names()[static_cast<int>(layer.kind)]},
                      {"input", layer.input},
                      {"channels", layer.channels},
                      {"kernel", layer.kernel},
                      {"add", layer.add ? Json(*layer.add) : Json()},
                      {"relu", layer.relu}});
    if (layer.squared) layers.back()["squared"] = true;
  }
  return layers;
}

Metadata model_metadata(const Model& model) {
  const Layout& layout = model.architecture.layout();
  std::map<std::string, std::string> metadata{
      {"game", model.game->name()},
      {"encoding_version", std::to_string(model.game->info().encoding_version)},
      {"input_shape", json_line(Json{layout.plane_count(), layout.rows, layout.columns})},
      {"input_planes", json_line(layout.planes)},
      {"action_layout", json_line({{"count", layout.actions()},
                                   {"planes", layout.action_planes},
                                   {"extra", layout.extra_actions},
                                   {"index",
                                    "(plane * rows + row) * columns + column, then "
                                    "the extra actions"}})},
      {"wraps", layout.wraps ? "true" : "false"}};
  if (model.architecture.heads().cells) metadata["cell_targets"] = json_line(layout.cell_targets);
  return metadata;
}

namespace {

Json patterns_json(const Patterns& patterns) {
  Json shapes = Json::array();
  for (const Patterns::Shape& shape : patterns.shapes) {
    shapes.push_back(Json::array());
    for (const Direction offset : shape) shapes.back().push_back({offset.row, offset.column});
  }
  return {{"planes", patterns.planes},
          {"channels", patterns.channels},
          {"shapes", shapes},
          {"symmetries", patterns.group.cells()}};
}

TensorFile tensor_file(const Model& model) {
  const Architecture& architecture = model.architecture;
  TensorFile file{model_metadata(model), {}};
  if (model.graph) {
    file.metadata["network"] = json_line({{"kind", kGraph}});
    file.blobs[kGraph] = model.graph->bytes;
    return file;
  }
  Json network{{"kind", network_kind_names()[static_cast<int>(model.size.kind)]},
               {"blocks", model.size.blocks},
               {"channels", model.size.channels}};
  Json outputs{{"policy", architecture.policy()}, {"value", architecture.value()}};
  const auto [margin, cells] = architecture.heads();
  if (model.size.pooling > 0) network["pooling"] = model.size.pooling;
  if (model.size.activation == Activation::Squared) network["activation"] = "squared";
  if (model.size.patterns > 0) network["patterns"] = model.size.patterns;
  if (model.size.ties_symmetries) network["symmetric"] = true;
  if (!model.table().empty())
    file.metadata["patterns"] = json_line(patterns_json(architecture.patterns()));
  if (model.quantisation.has_short_sums) file.metadata["int8_sums"] = "short";
  if (margin) outputs["margin"] = *margin;
  if (cells) outputs["cells"] = *cells;
  file.metadata["network"] = json_line(network);
  file.metadata["layers"] = json_line(layers_json(architecture));
  file.metadata["outputs"] = json_line(outputs);
  file.metadata["int8_error"] = fmt::format("{}", model.quantisation.error);
  for (const auto& [name, shape, first, end] : architecture.tensors())
    file.tensors[name] = {shape, {model.parameters.data() + first, model.parameters.data() + end}};
  for (int i = 0; i < architecture.layer_count(); ++i) {
    const Layer& layer = architecture.layers()[i];
    if (architecture.is_hidden(i + 1))
      file.tensors[layer.name + ".int8_scale"] = {{layer.channels},
                                                  model.quantisation.scales.at(i + 1)};
  }
  return file;
}

}  // namespace

std::string checkpoint_bytes(const Model& model) {
  return to_safetensors(tensor_file(model), kFormat, kCheckpointVersion);
}

// The checksum is that of a file in the oldest version that can hold the model, so it is stable.
std::uint64_t model_checksum(const Model& model) {
  const auto [margin, cells] = model.architecture.heads();
  int version = model.size.pooling > 0 || margin || cells ? 2 : 1;
  if (model.size.activation == Activation::Squared) version = 3;
  if (model.quantisation.has_short_sums) version = 4;
  const auto planes = kPlanesBeforeVersion4.find(model.game->info().name);
  if (version == 4 || model.graph || planes == kPlanesBeforeVersion4.end())
    return checksum(to_safetensors(tensor_file(model), kFormat, version));
  Model narrow = model;
  set_plane_count(narrow, planes->second);
  return checksum(to_safetensors(tensor_file(narrow), kFormat, version));
}

std::string half_checkpoint_bytes(const Model& model) {
  expect_layers(model, "--half");
  TensorFile file = tensor_file(model);
  for (auto& [name, tensor] : file.tensors) tensor.is_half = name.ends_with(".weight");
  return to_safetensors(std::move(file), kFormat, kCheckpointVersion);
}

Model parse_checkpoint(std::string_view bytes, const std::string& source) {
  return naming_the_source(
      source, [&] { return read_model(from_safetensors(bytes, kFormat, kCheckpointVersion)); });
}

CheckpointLabel peek_checkpoint(std::string_view bytes, const std::string& source) {
  return label_of(bytes, bytes.size(), source);
}

CheckpointLabel peek_checkpoint(const Path& path) {
  if (is_onnx(path)) {
    return naming_the_source(path.string(), [&] {
      const OnnxFile file = read_onnx_file(path);
      return CheckpointLabel{game_of(file), {}, std::to_string(checksum(file.graph))};
    });
  }
  const std::string start = read_safetensors_start(path);
  CheckpointLabel label = label_of(start, file_size(path), path.string());
  if (label.checksum == kEdited)
    label.checksum = std::to_string(checksum(read_file(path, kLargestCheckpoint)));
  return label;
}

Model load_checkpoint(const Path& path, const Game* fallback) {
  if (is_onnx(path)) {
    return naming_the_source(path.string(), [&] {
      OnnxFile file = read_onnx_file(path);
      const Game* own = game_of(file);
      if (own == nullptr && fallback == nullptr) throw InputError("it names no game; add --game");
      return onnx_model(std::move(file.graph), own != nullptr ? *own : *fallback);
    });
  }
  peek_checkpoint(path);  // Other files are refused before they are read whole.
  return parse_checkpoint(read_file(path, kLargestCheckpoint), path.string());
}

}  // namespace orbital
