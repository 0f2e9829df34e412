#pragma once

#include <map>
#include <string>

#include "core/support/files.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Version 2 has extra heads and pooling in the tower, and version 3 squared layers and weights in
/// float16.
inline constexpr int kCheckpointVersion = 3;

/// The game, input planes and action layout: what every exported file says about its model.
std::map<std::string, std::string> model_metadata(const Model& model);

/// A calibrated model as a safetensors file: see docs/formats.md. Equal models give equal bytes.
std::string checkpoint_bytes(const Model& model);
/// The same in half the room, with the weights rounded to float16.
std::string half_checkpoint_bytes(const Model& model);

/// A model's lasting identity, which runs and tournaments store. No new format version changes it.
std::uint64_t model_checksum(const Model& model);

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
