#pragma once

#include <vector>

#include "core/encoding.hpp"

namespace orbital {

/// A symmetry relabels the board and keeps the rules. It may change the start position. Each list
/// gives the image of an index. Training shows the network every sample under a random symmetry.
struct Symmetry {
  std::vector<int> cells;
  std::vector<int> planes;
  std::vector<Action> actions;

  /// Moves cells, and with them the actions on those cells. `action_planes` gives the image of each
  /// action plane; empty leaves them in place.
  static Symmetry of_cells(const Layout& layout, std::vector<int> cells,
                           const std::vector<int>& action_planes = {});
  static Symmetry identity(const Layout& layout);

  Encoding apply(const Encoding& encoding) const;
};

/// The transpose comes first, and needs a square grid.
struct GridFlip {
  bool columns = false;
  bool rows = false;
  bool transpose = false;
};

/// With `directed`, the first eight action planes are `kDirections`.
Symmetry flip_symmetry(const Layout& layout, GridFlip flip, bool directed = false);

/// Gives all seven but the identity.
std::vector<Symmetry> square_symmetries(const Layout& layout, bool directed = false);

}  // namespace orbital
