#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "core/game.hpp"

namespace orbital {

/// A symmetric network has a copy of each feature for every symmetry of a group, so that a position
/// teaches what all its images would (Cohen and Welling 2016, "Group equivariant convolutional
/// networks"). Its channels come in sets, which have a block for each symmetry. Channels that fill
/// no whole set are the same under every symmetry.
class SymmetryGroup {
 public:
  static constexpr int kBlock = 8;
  static constexpr int kLargest = 8;

  SymmetryGroup() = default;
  /// Takes the image of each cell under each symmetry, the identity first. Throws an InputError
  /// unless these are a group.
  explicit SymmetryGroup(std::vector<std::vector<int>> cells);

  int size() const { return size_; }
  /// It is empty for the identity alone.
  const std::vector<std::vector<int>>& cells() const { return cells_; }
  int set_size() const { return size_ * kBlock; }

  /// Gives the channel, of `channels` in all, that sees in a position's image what `channel` sees
  /// in the position.
  int image(int symmetry, int channel, int channels) const {
    if (channel >= channels - channels % set_size()) return channel;
    const int block = channel / kBlock % size_;
    return channel + (products_[symmetry * size_ + block] - block) * kBlock;
  }

  /// Calls `visit(channel, image)` for the first channel of each block, in whole sets of channels.
  template <class Visit>
  void for_each_block(int symmetry, int channels, Visit visit) const {
    const int* const blocks = &products_[std::size_t(symmetry) * size_];
    for (int set = 0; set < channels; set += set_size()) {
      for (int i = 0; i < size_; ++i) visit(set + i * kBlock, set + blocks[i] * kBlock);
    }
  }

  /// Adds each of whole sets of channels to its image in `sums`.
  template <class Number>
  void add_image(int symmetry, std::span<const Number> values, Number* sums) const {
    using Block [[gnu::vector_size(kBlock * sizeof(Number))]] = Number;
    for_each_block(symmetry, static_cast<int>(values.size()), [&](int channel, int image) {
      Block sum;
      Block part;
      std::memcpy(&sum, sums + image, sizeof sum);
      std::memcpy(&part, &values[channel], sizeof part);
      sum += part;
      std::memcpy(sums + image, &sum, sizeof sum);
    });
  }

  /// Gives, for each symmetry and then each channel, the channel whose image it is.
  std::vector<int> sources(int channels) const;

 private:
  int size_ = 1;
  std::vector<std::vector<int>> cells_;
  std::vector<int> products_{0};
};

/// Picks a group of 1, 2, 4 or 8 of the game's symmetries, as large as it finds.
std::vector<const Symmetry*> tied_symmetries(const Game& game);
SymmetryGroup group_of(const std::vector<const Symmetry*>& symmetries);

}  // namespace orbital
