#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/basics.hpp"
#include "core/bits.hpp"

namespace orbital {

/// A network's inputs are planes of bits over a grid. Its actions are planes over the same grid,
/// followed by any that belong to no cell.
struct Layout {
  int rows = 0;
  int columns = 0;
  bool wraps = false;  ///< The last column touches the first.
  std::vector<std::string> planes;
  std::vector<std::string> action_planes;
  std::vector<std::string> extra_actions{};
  /// These auxiliary targets mark the end of a game, such as who owns each cell.
  std::vector<std::string> cell_targets{};
  /// Margins are divided by this, which is about the largest. The default is the number of cells.
  double margin_range = 0;

  int cells() const { return rows * columns; }
  int plane_count() const { return static_cast<int>(planes.size()); }
  int inputs() const { return plane_count() * cells(); }
  int board_actions() const { return static_cast<int>(action_planes.size()) * cells(); }
  int actions() const { return board_actions() + static_cast<int>(extra_actions.size()); }
  int cell_target_count() const { return static_cast<int>(cell_targets.size()); }
  bool has_margin() const { return margin_range > 0; }
  bool operator==(const Layout&) const = default;
};

/// Holds a network's input for one position, as a bit for each plane and cell. Bits keep the cache
/// key, the replay window and the first layer small.
class Encoding {
 public:
  static constexpr int kMaxWords = 128;

  static constexpr int words_for(int planes, int cells) { return planes * ((cells + 63) / 64); }

  /// Sets the shape and clears every plane.
  void reset(int planes, int cells) {
    planes_ = planes;
    cells_ = cells;
    plane_words_ = words_for(1, cells);
    std::fill_n(words_.begin(), planes * plane_words_, 0);
  }

  void mark(int plane, int cell) { mark_all(plane, 1, cell); }

  /// Marks cell `first_cell + i` for every set bit `i`.
  void mark_all(int plane, Bitboard cells, int first_cell = 0) {
    if (plane < 0 || plane >= planes_ || first_cell < 0 ||
        first_cell + static_cast<int>(std::bit_width(cells)) > cells_) {
      throw std::out_of_range("encode marks a plane or a cell that the layout does not have");
    }
    const int word = plane * plane_words_ + first_cell / 64;
    const int shift = first_cell % 64;
    if (cells != 0) words_[word] |= cells << shift;
    if (shift != 0 && (cells >> (64 - shift)) != 0) words_[word + 1] |= cells >> (64 - shift);
  }

  /// Marks a plane's first `count` cells, which shows a network a number and its size.
  void mark_count(int plane, int count) {
    for (int cell = 0; cell < std::min(count, cells_); cell += 64)
      mark_all(plane, first_bits(std::min(count, cells_) - cell), cell);
  }

  void fill(int plane) { mark_count(plane, cells_); }

  /// Calls `visit(plane, cell)` for every mark.
  template <class Visit>
  void for_each_mark(Visit visit) const {
    for (int plane = 0; plane < planes_; ++plane) {
      for (int word = 0; word < plane_words_; ++word) {
        for_each_cell(words_[plane * plane_words_ + word],
                      [&](int bit) { visit(plane, 64 * word + bit); });
      }
    }
  }

  std::span<const std::uint64_t> words() const { return {words_.data(), word_count()}; }
  std::span<std::uint64_t> words() { return {words_.data(), word_count()}; }
  bool operator==(const Encoding& other) const {
    return std::ranges::equal(words(), other.words());
  }

 private:
  std::size_t word_count() const { return static_cast<std::size_t>(planes_) * plane_words_; }

  int planes_ = 0;
  int cells_ = 0;
  int plane_words_ = 0;
  std::array<std::uint64_t, kMaxWords> words_;
};

}  // namespace orbital
