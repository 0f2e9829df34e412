#include "core/position_text.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "core/wide_bits.hpp"

namespace orbital {

namespace {

Counter read_counter(const std::string& word) {
  const std::size_t equals = word.find('=');
  Counter counter{lower_case(word.substr(0, equals)), {}};
  for (const std::string& value : split(word.substr(equals + 1), ','))
    counter.values.push_back(
        static_cast<int>(read_integer(counter.name, value, INT32_MIN, INT32_MAX)));
  return counter;
}

std::string counters_in_words(const std::vector<Counter>& counters) {
  std::string text;
  for (const auto& [name, values] : counters) {
    text += values.size() == 2 ? fmt::format("{}: white {}, black {}\n", name, values[0], values[1])
                               : fmt::format("{}: {}\n", name, fmt::join(values, ", "));
  }
  return text;
}

/// With `spacing` 2, a row and a column are left between any two, for lines to pass through.
std::string labelled(const std::vector<std::string>& rows, std::string_view files,
                     std::size_t spacing) {
  const auto line = [](const std::string& label, std::string_view cells) {
    std::string text = fmt::format("{:>2} ", label);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_joined = cells[i] == '-' || (i > 0 && cells[i - 1] == '-');
      text.append(1, is_joined ? '-' : ' ') += cells[i] == PositionText::kNoCell ? ' ' : cells[i];
    }
    return text.erase(text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string drawn;
  for (std::size_t row = 0; row < rows.size(); ++row)
    drawn += line(row % spacing == 0 ? std::to_string((rows.size() - 1 - row) / spacing + 1) : "",
                  rows[row]);
  std::string labels(rows.front().size(), ' ');
  for (std::size_t column = 0; column < labels.size() && column / spacing < files.size();
       column += spacing)
    labels[column] = files[column / spacing];
  return drawn + line("", labels);
}

void draw_line(std::vector<std::string>& canvas, std::array<int, 2> ends, int columns) {
  const int down = 2 * (ends[1] / columns - ends[0] / columns);
  const int across = 2 * (ends[1] % columns - ends[0] % columns);
  const int length = std::max(std::abs(down), std::abs(across));
  const char slope = down * across > 0 ? '\\' : '/';
  const char upright = across == 0 ? '|' : slope;
  for (int i = 1; i < length; ++i) {
    char& place = canvas[2 * (ends[0] / columns) + i * down / length]
                        [2 * (ends[0] % columns) + i * across / length];
    if (place == PositionText::kNoCell) place = down == 0 ? '-' : upright;
  }
}

}  // namespace

PositionText PositionText::read(std::string_view text) {
  const std::vector<std::string> words = split_words(text);
  const auto is_counter = [](const std::string& word) {
    return word.find('=') != std::string::npos;
  };
  if (words.size() < 3 || !std::all_of(words.begin() + 3, words.end(), is_counter)) {
    throw InputError(fmt::format("it must be BOARD SIDE PHASE, but has {} part(s)", words.size()));
  }
  const Side side = read_choice("the side", words[1], {"w", "b"}) == 0 ? Side::White : Side::Black;
  PositionText read{split(words[0], '/'), side, lower_case(words[2])};
  std::transform(words.begin() + 3, words.end(), std::back_inserter(read.counters), read_counter);
  return read;
}

PositionText PositionText::empty(int row_count, int column_count, Side side, std::string phase) {
  return {std::vector<std::string>(row_count, std::string(column_count, '.')), side,
          std::move(phase)};
}

std::string PositionText::str() const {
  std::string text = fmt::format("{} {} {}", join(rows, "/"), name_of(side).front(), phase);
  for (const auto& [name, values] : counters)
    text += fmt::format(" {}={}", name, fmt::join(values, ","));
  return text;
}

void PositionText::expect_board(int row_count, int column_count, std::string_view pieces) const {
  if (std::ssize(rows) != row_count) {
    throw InputError(fmt::format("the board needs {} rows, but has {}", row_count, rows.size()));
  }
  for (const std::string& row : rows) {
    if (const std::size_t odd = row.find_first_not_of(std::string(pieces) + '.');
        odd != std::string::npos) {
      throw InputError(fmt::format("row {} has a character other than '.' and '{}' at place {}",
                                   quote(row), pieces, odd + 1));
    }
    if (std::ssize(row) != column_count) {
      throw InputError(
          fmt::format("row {} needs {} cells, but has {}", quote(row), column_count, row.size()));
    }
  }
}

void PositionText::expect_board(const std::vector<std::string>& shape,
                                std::string_view pieces) const {
  expect_board(static_cast<int>(shape.size()), static_cast<int>(shape.at(0).size()),
               std::string(pieces) + kNoCell);
  const auto is_alike = [](char a, char b) { return (a == kNoCell) == (b == kNoCell); };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!std::ranges::equal(rows[row], shape[row], is_alike))
      throw InputError(fmt::format("row {} must have '#' just where {} has", quote(rows[row]),
                                   quote(shape[row])));
  }
}

std::vector<int> PositionText::counter(std::string_view name, int count, int most) const {
  const auto found = std::ranges::find(counters, name, &Counter::name);
  if (found == counters.end() || std::ssize(found->values) != count) {
    throw InputError(fmt::format("it needs {} number(s) for {}, as in {}={}", count, name, name,
                                 fmt::join(std::vector<int>(count), ",")));
  }
  for (const int value : found->values) read_integer(name, std::to_string(value), 0, most);
  return found->values;
}

void PositionText::expect_counters_of(const PositionText& known) const {
  for (const Counter& given : counters) {
    if (std::ranges::count(known.counters, given.name, &Counter::name) == 0)
      throw InputError("the game has no counter " + quote(given.name));
    if (std::ranges::count(counters, given.name, &Counter::name) > 1)
      throw InputError("the counter " + quote(given.name) + " is given twice");
  }
}

int PositionText::phase_among(const std::vector<std::string>& phases) const {
  return read_choice("the phase", phase, phases);
}

Bitboard PositionText::cells_of(char piece) const {
  if (join(rows, "").size() > 64)
    throw InputError("cells_of holds at most 64 cells; WideBitboard::read holds more");
  return WideBitboard<1>::read(*this, piece).words[0];
}

void PositionText::place(char piece, Bitboard cells) {
  WideBitboard<1>{{cells}}.place(*this, piece);
}

std::string PositionText::drawing(std::string_view files) const {
  const bool has_cells = join(rows, "").find_first_not_of(kNoCell) != std::string::npos;
  return (has_cells ? labelled(rows, files, 1) : "") + counters_in_words(counters);
}

std::string PositionText::drawing(const GameOffers& offers) const {
  const std::size_t columns = rows.at(0).size();
  const std::vector<std::string> names = cell_names(offers);
  PositionText marked = *this;
  for (std::size_t cell = 0; cell < names.size(); ++cell) {
    char& piece = marked.rows.at(cell / columns).at(cell % columns);
    if (piece == '.' && std::ranges::count(offers.marked_cells, names[cell]) > 0) piece = '*';
  }
  if (offers.lines.empty()) return marked.drawing();
  std::vector canvas(2 * rows.size() - 1, std::string(2 * columns - 1, kNoCell));
  for (std::size_t cell = 0; cell < names.size(); ++cell)
    canvas[2 * (cell / columns)][2 * (cell % columns)] =
        marked.rows[cell / columns][cell % columns];
  for (const std::array<int, 2> ends : line_ends(offers))
    draw_line(canvas, ends, static_cast<int>(columns));
  return labelled(canvas, "abcdefghijklmnopqrstuvwxyz", 2) + counters_in_words(counters);
}

std::vector<std::string> PositionText::cell_names(const GameOffers& offers) const {
  const auto row_count = static_cast<int>(rows.size());
  const auto columns = static_cast<int>(rows.at(0).size());
  std::vector<std::string> names = offers.cell_names;
  for (auto cell = static_cast<int>(names.size()); cell < row_count * columns; ++cell) {
    const int row = cell / columns;
    const int column = cell % columns;
    names.push_back(offers.has_rings
                        ? fmt::format("{}{}", static_cast<char>('a' + row), column + 1)
                        : cell_name((row_count - 1 - row) * columns + column, columns));
  }
  names.resize(static_cast<std::size_t>(row_count) * columns);
  return names;
}

std::vector<std::array<int, 2>> PositionText::line_ends(const GameOffers& offers) const {
  const std::vector<std::string> names = cell_names(offers);
  std::vector<std::array<int, 2>> ends;
  for (const std::string& line : offers.lines) {
    const std::vector<std::string> cells = split(line, '-');
    const auto place = [&](const std::string& name) {
      const auto found = std::ranges::find(names, name);
      if (cells.size() != 2 || found == names.end())
        throw InputError("the line " + quote(line) + " must join two cells, as 'a1-c1' does");
      return static_cast<int>(found - names.begin());
    };
    ends.push_back({place(cells.front()), place(cells.back())});
  }
  return ends;
}

std::string cell_name(int cell, int columns) {
  return static_cast<char>('a' + cell % columns) + std::to_string(cell / columns + 1);
}

}  // namespace orbital
