#include "core/symmetry.hpp"

#include <numeric>
#include <utility>

namespace orbital {
namespace {

template <class Index>
std::vector<Index> unmoved(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

int flipped_direction(Direction direction, GridFlip flip) {
  if (flip.transpose) std::swap(direction.row, direction.column);
  if (flip.rows) direction.row = -direction.row;
  if (flip.columns) direction.column = -direction.column;
  const auto* found = std::ranges::find_if(kDirections, [&](Direction other) {
    return other.row == direction.row && other.column == direction.column;
  });
  return static_cast<int>(found - kDirections.begin());
}

}  // namespace

Symmetry Symmetry::of_cells(const Layout& layout, std::vector<int> cells,
                            const std::vector<int>& action_planes) {
  Symmetry symmetry{std::move(cells), unmoved<int>(layout.planes.size()),
                    unmoved<Action>(layout.actions())};
  for (int action = 0; action < layout.board_actions(); ++action) {
    const int plane = action / layout.cells();
    const int image_plane = action_planes.empty() ? plane : action_planes.at(plane);
    symmetry.actions[action] = static_cast<Action>(image_plane * layout.cells() +
                                                   symmetry.cells.at(action % layout.cells()));
  }
  return symmetry;
}

Symmetry Symmetry::identity(const Layout& layout) {
  return of_cells(layout, unmoved<int>(layout.cells()));
}

Encoding Symmetry::apply(const Encoding& encoding) const {
  Encoding image;
  image.reset(static_cast<int>(planes.size()), static_cast<int>(cells.size()));
  encoding.for_each_mark([&](int plane, int cell) { image.mark(planes[plane], cells[cell]); });
  return image;
}

Symmetry flip_symmetry(const Layout& layout, GridFlip flip, bool directed) {
  std::vector<int> cells;
  for (int cell = 0; cell < layout.cells(); ++cell) {
    int row = cell / layout.columns;
    int column = cell % layout.columns;
    if (flip.transpose) std::swap(row, column);
    if (flip.rows) row = layout.rows - 1 - row;
    if (flip.columns) column = layout.columns - 1 - column;
    cells.push_back(row * layout.columns + column);
  }
  std::vector<int> action_planes = unmoved<int>(layout.action_planes.size());
  for (int d = 0; directed && d < 8; ++d) {
    action_planes.at(d) = flipped_direction(kDirections[d], flip);
  }
  return Symmetry::of_cells(layout, std::move(cells), action_planes);
}

std::vector<Symmetry> square_symmetries(const Layout& layout, bool directed) {
  std::vector<Symmetry> symmetries;
  for (int flips = 1; flips < 8; ++flips) {
    const GridFlip flip{(flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
    symmetries.push_back(flip_symmetry(layout, flip, directed));
  }
  return symmetries;
}

}  // namespace orbital
