#include "nn/ties.hpp"

#include <algorithm>
#include <numeric>

namespace orbital {
namespace {

/// Gives the image of each number of a dense network's tensor.
std::vector<int> images_of(const Architecture& architecture, int tensor, const SymmetryGroup& group,
                           int number, const Symmetry& symmetry) {
  const int cells = architecture.layout().cells();
  std::vector<int> images(architecture.shape(tensor).size());
  for (int i = 0; i < std::ssize(images); ++i) {
    if (tensor == 0) {
      images[i] = symmetry.planes[i / cells] * cells + symmetry.cells[i % cells];
    } else if (architecture.is_hidden(tensor)) {
      images[i] = group.image(number, i, static_cast<int>(images.size()));
    } else if (tensor == architecture.policy()[0]) {
      images[i] = symmetry.actions[i];
    } else {
      images[i] =
          tensor == architecture.heads().cells ? i - i % cells + symmetry.cells[i % cells] : i;
    }
  }
  return images;
}

}  // namespace

std::vector<std::int32_t> tied_parameters(const Model& model) {
  if (!model.size.is_symmetric()) return {};
  const std::vector<const Symmetry*> symmetries = tied_symmetries(*model.game);
  const SymmetryGroup group = group_of(symmetries);
  if (group.size() == 1) return {};
  const Architecture& architecture = model.architecture;
  std::vector<std::int32_t> firsts(architecture.table_start());
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto tie = [&](std::size_t parameter, std::size_t image) {
    firsts[parameter] = std::min(firsts[parameter], static_cast<std::int32_t>(image));
  };
  for (int number = 1; number < group.size(); ++number) {
    for (int layer = 0; layer < architecture.layer_count(); ++layer) {
      const ParameterSlot& slot = architecture.slot(layer);
      const auto images = [&](int tensor) {
        return images_of(architecture, tensor, group, number, *symmetries[number]);
      };
      const std::vector<int> ins = images(architecture.layers()[layer].input);
      const std::vector<int> outs = images(layer + 1);
      for (std::size_t out = 0; out < outs.size(); ++out) {
        tie(slot.bias + out, slot.bias + outs[out]);
        for (std::size_t in = 0; in < ins.size(); ++in)
          tie(slot.weights + out * ins.size() + in,
              slot.weights + outs[out] * ins.size() + ins[in]);
      }
    }
  }
  return firsts;
}

}  // namespace orbital
