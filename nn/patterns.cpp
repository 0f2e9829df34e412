#include "nn/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

constexpr int kMostDigits = 9;
constexpr int kMostShapes = 16;
constexpr double kMostRows = 1 << 22;
/// A larger table learns a little more, but falls out of the cache. Rows that all cells share are
/// narrower, and are met more often.
constexpr int kUsualRows = 14'000;
constexpr int kUsualSharedRows = 25'000;

using Shapes = std::vector<Patterns::Shape>;

Patterns::Shape line(int length, Direction along) {
  Patterns::Shape shape;
  for (int i = 0; i < length; ++i) shape.push_back({i * along.row, i * along.column});
  return shape;
}

Patterns::Shape rectangle(int rows, int columns) {
  Patterns::Shape shape;
  for (int i = 0; i < rows * columns; ++i) shape.push_back({i / columns, i % columns});
  return shape;
}

Shapes with_lines(int length, Shapes shapes) {
  for (int direction = 0; direction < 4; ++direction)
    shapes.push_back(line(length, kDirections[direction]));
  return shapes;
}

/// Lists the choices for a dense layer, the richest first.
std::vector<Shapes> shapes_in_places() {
  return {with_lines(5, {rectangle(2, 3), rectangle(3, 2)}), with_lines(4, {rectangle(2, 2)}),
          with_lines(3, {rectangle(2, 2)}), with_lines(3, {}), with_lines(2, {})};
}

/// Lists the choices for a convolution, the richest first.
std::vector<Shapes> shapes_around_cells() {
  std::vector<Shapes> choices{
      {rectangle(3, 3), rectangle(1, 5), rectangle(5, 1)}, with_lines(5, {}), with_lines(3, {})};
  for (Shapes& shapes : choices) {
    for (Patterns::Shape& shape : shapes) {
      const Direction middle = shape[shape.size() / 2];
      for (Direction& offset : shape)
        offset = {offset.row - middle.row, offset.column - middle.column};
    }
  }
  return choices;
}

/// Gives the shape's cells that are on the board, and a bit for each of those.
std::pair<std::vector<int>, unsigned> place_shape(const Layout& layout,
                                                  const Patterns::Shape& shape, int cell) {
  std::pair<std::vector<int>, unsigned> placed;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (const std::optional<int> moved = moved_cell(layout, cell, shape[i])) {
      placed.first.push_back(*moved);
      placed.second |= 1U << i;
    }
  }
  return placed;
}

template <int kDigits>
void read_numbers(int digits, int base, const std::uint8_t* codes, const std::int32_t* cells,
                  std::span<const std::int32_t> first_rows, std::int32_t* __restrict rows) {
  if constexpr (kDigits > 1) {
    if (digits < kDigits)
      return read_numbers<kDigits - 1>(digits, base, codes, cells, first_rows, rows);
  }
  for (const int first : first_rows) {
    int number = 0;
    for (int digit = kDigits - 1; digit >= 0; --digit) number = number * base + codes[cells[digit]];
    cells += kDigits;
    *rows++ = first + number;
  }
}

}  // namespace

std::optional<int> moved_cell(const Layout& layout, int cell, Direction offset) {
  const int row = cell / layout.columns + offset.row;
  int column = cell % layout.columns + offset.column;
  if (layout.wraps) column = (column % layout.columns + layout.columns) % layout.columns;
  if (row < 0 || row >= layout.rows || column < 0 || column >= layout.columns) return std::nullopt;
  return row * layout.columns + column;
}

Patterns usual_patterns(const Layout& layout, int planes, int channels, bool is_for_each_cell,
                        SymmetryGroup group) {
  Patterns patterns{.planes = planes, .group = std::move(group)};
  patterns.channels = channels - channels % patterns.channel_multiple();
  if (planes == 0 || patterns.channels == 0) return {};
  const int most_rows = is_for_each_cell ? kUsualSharedRows : kUsualRows;
  for (const Shapes& shapes : is_for_each_cell ? shapes_around_cells() : shapes_in_places()) {
    if (std::pow(planes + 1, std::ranges::max(shapes, {}, std::ranges::size).size()) > most_rows)
      continue;
    patterns.shapes = shapes;
    const int rows = PatternIndex(layout, patterns, is_for_each_cell).rows();
    if (rows > 0 && rows <= most_rows) return patterns;
  }
  return {};
}

PatternIndex::PatternIndex(const Layout& layout, const Patterns& patterns, bool is_for_each_cell)
    : board_cells_(layout.cells()), base_(patterns.planes + 1) {
  if (patterns.planes == 0) return;
  for (const Patterns::Shape& shape : patterns.shapes)
    digits_ = std::max(digits_, static_cast<int>(shape.size()));
  if (patterns.planes < 1 || patterns.planes > layout.plane_count() || digits_ < 1 ||
      digits_ > kMostDigits || patterns.shapes.size() > kMostShapes) {
    throw InputError("patterns read 1 to " + std::to_string(layout.plane_count()) +
                     " planes of this game, in at most 16 shapes of 1 to 9 cells");
  }
  if (patterns.group.size() > 1 &&
      (is_for_each_cell || std::ssize(patterns.group.cells()[0]) != layout.cells()))
    throw InputError("the patterns' symmetries need a dense layer, and an image for each cell");
  is_for_each_cell ? index_each_cell(layout, patterns) : index_places(layout, patterns);
}

void PatternIndex::index_each_cell(const Layout& layout, const Patterns& patterns) {
  std::map<std::pair<std::size_t, unsigned>, int> first_rows;
  for (int cell = 0; cell < layout.cells(); ++cell) {
    for (std::size_t shape = 0; shape < patterns.shapes.size(); ++shape) {
      const auto [cells, on_board] = place_shape(layout, patterns.shapes[shape], cell);
      const auto [shared, is_new] = first_rows.try_emplace({shape, on_board});
      if (is_new) shared->second = add_rows(cells.size());
      add_lookup(shared->second, cells);
    }
    run_starts_.push_back(lookups());
  }
}

void PatternIndex::index_places(const Layout& layout, const Patterns& patterns) {
  std::vector<std::vector<std::pair<int, std::vector<int>>>> runs(patterns.group.size());
  std::set<std::set<int>> covered;
  const auto is_new = [&](const std::vector<int>& cells) {
    return covered.emplace(cells.begin(), cells.end()).second;
  };
  for (int cell = 0; cell < layout.cells(); ++cell) {
    for (const Patterns::Shape& shape : patterns.shapes) {
      const std::vector<int> cells = place_shape(layout, shape, cell).first;
      if (cells.size() < shape.size() || !is_new(cells)) continue;
      const int first_row = add_rows(cells.size());
      runs[0].emplace_back(first_row, cells);
      for (int symmetry = 1; symmetry < patterns.group.size(); ++symmetry) {
        std::vector<int> images = cells;
        for (int& image : images) image = patterns.group.cells()[symmetry][image];
        if (is_new(images)) runs[symmetry].emplace_back(first_row, images);
      }
    }
  }
  for (const auto& run : runs) {
    for (const auto& [first_row, cells] : run) add_lookup(first_row, cells);
    run_starts_.push_back(lookups());
  }
}

std::vector<std::int32_t> PatternIndex::spread_first_rows(int symmetries) const {
  std::vector<std::int32_t> spread = first_rows_;
  for (int run = 0; run < runs() && symmetries > 1; ++run) {
    for (int i = run_starts_[run]; i < run_starts_[run + 1]; ++i)
      spread[i] = spread[i] * symmetries + run;
  }
  return spread;
}

void PatternIndex::add_lookup(int first_row, std::vector<int> cells) {
  first_rows_.push_back(first_row);
  cells.resize(digits_, board_cells_);
  cells_.insert(cells_.end(), cells.begin(), cells.end());
}

int PatternIndex::add_rows(std::size_t digits) {
  const double count = std::pow(base_, digits);
  if (rows_ + count > kMostRows) throw InputError("the patterns have too many arrangements");
  return std::exchange(rows_, rows_ + static_cast<int>(count));
}

void PatternLookup::find_rows(const Encoding& input) {
  std::ranges::fill(codes_, 0);
  const int words = Encoding::words_for(1, index_->board_cells());
  for (int plane = 0; plane < index_->base() - 1; ++plane) {
    for (int word = 0; word < words; ++word) {
      for_each_cell(input.words()[plane * words + word], [=, out = &codes_[64 * word]](int bit) {
        out[bit] = static_cast<std::uint8_t>(plane + 1);
      });
    }
  }
  read_codes();
}

void PatternLookup::find_rows(std::span<const int> marks) {
  std::ranges::fill(codes_, 0);
  const int cells = index_->board_cells();
  for (const int mark : marks) {
    if (mark >= (index_->base() - 1) * cells) continue;
    std::uint8_t& code = codes_[mark % cells];
    code = std::max(code, static_cast<std::uint8_t>(mark / cells + 1));
  }
  read_codes();
}

void PatternLookup::read_codes() {
  read_numbers<kMostDigits>(index_->digits(), index_->base(), codes_.data(), index_->cells().data(),
                            index_->first_rows(), rows_.data());
}

}  // namespace orbital
