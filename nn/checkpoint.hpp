#pragma once

#include <map>
#include <string>

#include "core/support/files.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Version 2 has extra heads, and pooling in the tower. A model with neither is written as
/// version 1.
inline constexpr int kCheckpointVersion = 2;

/// The game, input planes and action layout: what every exported file says about its model.
std::map<std::string, std::string> model_metadata(const Model& model);

/// A calibrated model as a safetensors file: see docs/formats.md. Equal models give equal bytes.
std::string checkpoint_bytes(const Model& model);

/// These throw an InputError that names the source and what is wrong with it.
Model parse_checkpoint(std::string_view bytes, const std::string& source);
Model load_checkpoint(const Path& path);

/// What a checkpoint's header tells, with no weight read.
struct CheckpointLabel {
  const Game* game;
  NetworkSize size;
  /// Equal only for equal models.
  std::string checksum;
};

CheckpointLabel peek_checkpoint(std::string_view bytes, const std::string& source);
CheckpointLabel peek_checkpoint(const Path& path);

}  // namespace orbital
