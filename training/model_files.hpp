#pragma once

#include "core/support/json.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct ModelRequest {
  /// The player must be a run, a checkpoint or `best`.
  PlayerChoice player{};
  std::optional<std::string> game_name{};
  Compute compute{};
};

struct ExportRequest : ModelRequest {
  std::optional<std::string> out{};
  /// The format is `onnx`, `torchscript` or `safetensors`, and by default follows the extension.
  std::optional<std::string> format{};
  /// Rounds a checkpoint's weights to float16.
  bool is_half = false;
};

struct ExportResult {
  std::string file;
  std::string format;
  std::string game;

  Json json() const { return {{"file", file}, {"format", format}, {"game", game}}; }
};

ExportResult export_model(const ExportRequest& request);

/// Returns a model's game, size, inputs and layers.
Json inspect_model(const ModelRequest& request);

}  // namespace orbital
