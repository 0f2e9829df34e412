#include "nn/onnx_model.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/state.hpp"
#include "core/support/input_error.hpp"
#include "core/support/module.hpp"

namespace orbital {

Model onnx_model(std::string graph, const Game& game) {
  if (!ORBITAL_HAS_ONNX_RUNTIME) {
    throw InputError(
        "this network needs ONNX Runtime, and Orbital was built without it\ninstall "
        "onnxruntime-cpp from conda-forge, or put ONNX Runtime on CMAKE_PREFIX_PATH, and build "
        "again");
  }
  BackendFactory backends =
      module_value<LoadOnnx>("onnx_runtime", "orbital_load_onnx")(graph, game.layout());
  Logits logits;
  backends()->forward_one(State(game).encoding(), logits);
  const float sum =
      std::exp(logits.value[0]) + std::exp(logits.value[1]) + std::exp(logits.value[2]);
  if (std::isnan(sum) || std::abs(sum - 1) > 0.02F) {
    throw InputError(
        "the network's second output must be finite probabilities of a win, a draw and a loss, as "
        "from a softmax");
  }
  return {&game, {}, Architecture(game.layout()),
          {},    {}, std::make_shared<OnnxGraph>(OnnxGraph{std::move(graph), std::move(backends)})};
}

OnnxFile read_onnx_file(const Path& path) {
  return module_value<ReadOnnx>("onnx", "orbital_read_onnx")(path);
}

}  // namespace orbital
