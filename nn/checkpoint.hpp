#pragma once

#include <map>
#include <string>

#include "core/support/files.hpp"
#include "core/support/json.hpp"
#include "nn/model.hpp"

namespace orbital {

/// Version 2 adds extra heads and pooling in the tower; version 3, squared layers and float16; and
/// version 4, patterns, depthwise layers, short sums, and an ONNX graph in place of layers.
inline constexpr int kCheckpointVersion = 4;
inline constexpr std::size_t kLargestCheckpoint = 2048 * kMegabyte;

/// Every exported file states its model's game, input planes and action layout.
std::map<std::string, std::string> model_metadata(const Model& model);

/// Describes the layers as a checkpoint stores them.
Json layers_json(const Architecture& architecture);

/// Writes a calibrated model as safetensors (see docs/formats.md). Equal models give equal bytes.
std::string checkpoint_bytes(const Model& model);
/// Writes a checkpoint of half the size, with the weights rounded to float16.
std::string half_checkpoint_bytes(const Model& model);

/// Runs and tournaments store this checksum, so no new format version may change it.
std::uint64_t model_checksum(const Model& model);

/// Both readers throw an InputError that names the source and what is wrong with it.
Model parse_checkpoint(std::string_view bytes, const std::string& source);
/// Also reads a file named `.onnx`, which is of the game `fallback` if it names none.
Model load_checkpoint(const Path& path, const Game* fallback = nullptr);

/// A label comes from a checkpoint's header, without reading any weight.
struct CheckpointLabel {
  /// Only an ONNX file may have no game.
  const Game* game;
  NetworkSize size;
  /// Only equal models have equal checksums.
  std::string checksum;
};

CheckpointLabel peek_checkpoint(std::string_view bytes, const std::string& source);
CheckpointLabel peek_checkpoint(const Path& path);

}  // namespace orbital
