#pragma once

#include "core/support/json.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct ModelRequest {
  /// A run, a checkpoint or `best`.
  PlayerChoice player{};
  std::optional<std::string> game_name{};
  Compute compute{};
};

struct ExportRequest : ModelRequest {
  std::optional<std::string> out{};
  /// `onnx`, `torchscript` or `safetensors`. By default the file's extension says which.
  std::optional<std::string> format{};
  /// Whether a checkpoint's weights are rounded to float16.
  bool is_half = false;
};

struct ExportResult {
  std::string file;
  std::string format;
  std::string game;

  Json json() const { return {{"file", file}, {"format", format}, {"game", game}}; }
};

ExportResult export_model(const ExportRequest& request);

/// A model's game, size, inputs and layers: what `orbital inspect` shows.
Json inspect_model(const ModelRequest& request);

}  // namespace orbital
