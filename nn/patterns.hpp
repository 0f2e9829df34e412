#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/encoding.hpp"
#include "nn/symmetry_group.hpp"

namespace orbital {

/// Gives the cell at `offset` from another, or nothing off the board.
std::optional<int> moved_cell(const Layout& layout, int cell, Direction offset);

/// Says which arrangements of pieces a network looks up, as an n-tuple network does (Lucas 2008,
/// "Learning to play Othello with n-tuple systems"). Each has a row in a table, and the rows that a
/// position matches are added to the first layer, so most weights cost no time.
struct Patterns {
  /// Lists a shape's cells by their offsets.
  using Shape = std::vector<Direction>;

  /// A cell's code is the number of the last of these first planes that marks it, or 0.
  int planes = 0;
  /// A row is added to this many of the layer's first channels.
  int channels = 0;
  std::vector<Shape> shapes{};
  /// Places that these symmetries map to each other share their rows, with the channels moved.
  SymmetryGroup group{};

  int channel_multiple() const { return std::max(16, group.set_size()); }
};

/// Chooses lines and squares whose table is small enough to learn in a short run.
Patterns usual_patterns(const Layout& layout, int planes, int channels, bool is_for_each_cell,
                        SymmetryGroup group);

/// Numbers the table's rows. A lookup reads some cells' codes as the digits of a number, lowest
/// first, and adds its first row.
class PatternIndex {
 public:
  PatternIndex() = default;
  /// For a dense layer, each place where a shape fits has rows of its own. For a convolution, every
  /// cell looks up each shape around it, in rows that all cells equally near the edge share. Throws
  /// an InputError if the patterns do not suit the layout.
  PatternIndex(const Layout& layout, const Patterns& patterns, bool is_for_each_cell);

  int rows() const { return rows_; }
  int lookups() const { return static_cast<int>(first_rows_.size()); }
  /// The lookups come in runs, whose rows are summed: one for each cell of a convolution, or one
  /// for each symmetry. Gives the first lookup of each run, and then the end.
  const std::vector<std::int32_t>& run_starts() const { return run_starts_; }
  int runs() const { return static_cast<int>(run_starts_.size()) - 1; }
  /// Gives the first rows for a table that has each row once for every symmetry, as [row,
  /// symmetry], with its channels moved. A number then counts `symmetries` rows.
  std::vector<std::int32_t> spread_first_rows(int symmetries) const;
  int base() const { return base_; }
  int digits() const { return digits_; }
  /// [lookup, digit]. A shorter shape is filled up with the cell past the board, whose code is 0.
  const std::vector<std::int32_t>& cells() const { return cells_; }
  const std::vector<std::int32_t>& first_rows() const { return first_rows_; }

  int board_cells() const { return board_cells_; }

 private:
  void index_each_cell(const Layout& layout, const Patterns& patterns);
  void index_places(const Layout& layout, const Patterns& patterns);
  int add_rows(std::size_t digits);
  void add_lookup(int first_row, std::vector<int> cells);

  int board_cells_ = 0;
  int base_ = 1;
  int digits_ = 0;
  int rows_ = 0;
  std::vector<std::int32_t> cells_;
  std::vector<std::int32_t> first_rows_;
  std::vector<std::int32_t> run_starts_{0};
};

/// Finds the rows of one position after another.
class PatternLookup {
 public:
  explicit PatternLookup(const PatternIndex& index)
      : index_(&index), codes_(index.board_cells() + 1), rows_(index.lookups()) {}

  void find_rows(const Encoding& input);
  /// Takes `plane * cells + cell` for each mark of the input.
  void find_rows(std::span<const int> marks);
  const std::vector<std::int32_t>& rows() const { return rows_; }
  std::span<const std::int32_t> rows_of(int run) const {
    return {rows_.data() + index_->run_starts()[run], rows_.data() + index_->run_starts()[run + 1]};
  }

 private:
  void read_codes();

  const PatternIndex* index_;
  /// The last code is that of the cell past the board.
  std::vector<std::uint8_t> codes_;
  std::vector<std::int32_t> rows_;
};

}  // namespace orbital
