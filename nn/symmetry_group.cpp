#include "nn/symmetry_group.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

std::vector<int> composed(const std::vector<int>& second, std::vector<int> first) {
  for (int& cell : first) cell = second[cell];
  return first;
}

/// Adds every product of the members, and tells whether the game has them all and they stay few.
bool close_group(std::vector<const Symmetry*>& members, const std::vector<Symmetry>& all) {
  for (std::size_t last = 0; last < members.size(); ++last) {
    for (std::size_t pair = 0; pair <= 2 * last; ++pair) {
      const Symmetry* other = members[pair / 2];
      const std::vector<int> cells = pair % 2 == 0 ? composed(members[last]->cells, other->cells)
                                                   : composed(other->cells, members[last]->cells);
      const auto product = std::ranges::find(all, cells, &Symmetry::cells);
      if (product == all.end() || members.size() > SymmetryGroup::kLargest) return false;
      if (std::ranges::count(members, &*product) == 0) members.push_back(&*product);
    }
  }
  return std::has_single_bit(members.size());
}

}  // namespace

SymmetryGroup::SymmetryGroup(std::vector<std::vector<int>> cells) {
  if (cells.size() <= 1) return;
  cells_ = std::move(cells);
  size_ = static_cast<int>(cells_.size());
  const auto require = [](bool holds) {
    if (!holds) throw InputError("the network's symmetries are no group of at most 8");
  };
  require(size_ <= kLargest);
  for (int cell = 0; cell < std::ssize(cells_[0]); ++cell) require(cells_[0][cell] == cell);
  for (const std::vector<int>& images : cells_)
    require(std::ranges::is_permutation(images, cells_[0]) &&
            std::ranges::count(cells_, images) == 1);
  products_.clear();
  for (const std::vector<int>& second : cells_) {
    for (const std::vector<int>& first : cells_) {
      const auto product = std::ranges::find(cells_, composed(second, first));
      require(product != cells_.end());
      products_.push_back(static_cast<int>(product - cells_.begin()));
    }
  }
}

std::vector<int> SymmetryGroup::sources(int channels) const {
  std::vector<int> found(std::size_t(size_) * channels);
  for (int symmetry = 0; symmetry < size_; ++symmetry) {
    for (int channel = 0; channel < channels; ++channel)
      found[symmetry * channels + image(symmetry, channel, channels)] = channel;
  }
  return found;
}

std::vector<const Symmetry*> tied_symmetries(const Game& game) {
  const std::vector<Symmetry>& all = game.symmetries();
  std::vector members{all.data()};
  for (const Symmetry& symmetry : all) {
    const auto moves_alike = [&](const Symmetry* member) {
      return member->cells == symmetry.cells;
    };
    if (&*std::ranges::find(all, symmetry.cells, &Symmetry::cells) != &symmetry ||
        std::ranges::any_of(members, moves_alike))
      continue;
    std::vector<const Symmetry*> more = members;
    more.push_back(&symmetry);
    if (close_group(more, all)) members = std::move(more);
  }
  return members;
}

SymmetryGroup group_of(const std::vector<const Symmetry*>& symmetries) {
  std::vector<std::vector<int>> cells(symmetries.size());
  std::ranges::transform(symmetries, cells.begin(), &Symmetry::cells);
  return SymmetryGroup(std::move(cells));
}

}  // namespace orbital
