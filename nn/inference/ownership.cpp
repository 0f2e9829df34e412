#include "nn/inference/ownership.hpp"

#include <cmath>

#include "nn/inference/inference.hpp"

namespace orbital {

Ownership network_ownership(const Model& model) {
  const std::optional<int> head = model.architecture.heads().cells;
  if (!head || !model.game->offers().has_ownership) return {};
  const auto logits = std::make_shared<std::vector<float>>();
  const auto keep = [logits, head](int tensor, std::span<const float> values) {
    if (tensor == head) logits->assign(values.begin(), values.end());
  };
  const TensorShape shape = model.architecture.shape(*head);
  return [backend = std::shared_ptr<Backend>(eigen_backends(model, keep)()), logits,
          stride = shape.on_board ? shape.channels : 1](const State& state) {
    const std::vector<Symmetry>& symmetries = state.game().symmetries();
    std::vector<float> owners(state.game().layout().cells());
    Logits unused;
    for (const Symmetry& symmetry : symmetries) {
      backend->forward_one(symmetry.apply(state.encoding()), unused);
      for (std::size_t cell = 0; cell < owners.size(); ++cell) {
        owners[cell] += std::tanh((*logits)[symmetry.cells[cell] * stride] / 2) /
                        static_cast<float>(symmetries.size());
      }
    }
    return owners;
  };
}

}  // namespace orbital
