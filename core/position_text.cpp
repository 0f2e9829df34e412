#include "core/position_text.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "core/wide_bits.hpp"

namespace orbital {

PositionText PositionText::read(std::string_view text) {
  const std::vector<std::string> words = split_words(text);
  if (words.size() != 3) {
    throw InputError(fmt::format("it must be BOARD SIDE PHASE, but has {} part(s)", words.size()));
  }
  const Side side = read_choice("the side", words[1], {"w", "b"}) == 0 ? Side::White : Side::Black;
  return {split(words[0], '/'), side, lower_case(words[2])};
}

PositionText PositionText::empty(int row_count, int column_count, Side side, std::string phase) {
  return {std::vector<std::string>(row_count, std::string(column_count, '.')), side,
          std::move(phase)};
}

std::string PositionText::str() const {
  return fmt::format("{} {} {}", join(rows, "/"), name_of(side).front(), phase);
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
  const auto line = [](const std::string& label, std::string_view cells) {
    std::string text = fmt::format("{:>2} ", label);
    for (const char cell : cells) text += fmt::format(" {}", cell);
    return text + '\n';
  };
  std::string drawn;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    drawn += line(std::to_string(rows.size() - row), rows[row]);
  }
  return drawn + line("", files.substr(0, rows.front().size()));
}

std::string cell_name(int cell, int columns) {
  return static_cast<char>('a' + cell % columns) + std::to_string(cell / columns + 1);
}

}  // namespace orbital
