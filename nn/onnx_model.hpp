#pragma once

#include <map>
#include <string>

#include "core/support/files.hpp"
#include "nn/backend.hpp"
#include "nn/model.hpp"

namespace orbital {

/// A network that Orbital did not build is an ONNX graph, which ONNX Runtime runs.
struct OnnxGraph {
  std::string bytes;
  BackendFactory backends;
};

/// Throws an InputError unless the graph's input and outputs are those of docs/export.md.
Model onnx_model(std::string graph, const Game& game);

struct OnnxFile {
  /// The graph holds its weights, even if the file kept them in another file beside it.
  std::string graph;
  std::map<std::string, std::string> metadata;
};

OnnxFile read_onnx_file(const Path& path);

/// The modules export these functions.
using ReadOnnx = OnnxFile (*)(const Path&);
using LoadOnnx = BackendFactory (*)(const std::string& graph, const Layout&);

}  // namespace orbital
