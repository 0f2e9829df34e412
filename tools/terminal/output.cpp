#include "tools/terminal/output.hpp"

#include <cstdlib>

#include <unistd.h>

#include "core/support/text.hpp"

namespace orbital {
namespace {

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string bold(const std::string& text) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool is_plain = (no_colour != nullptr && *no_colour != 0) || ::isatty(STDOUT_FILENO) == 0;
  return is_plain ? text : "\x1b[1m" + text + "\x1b[0m";
}

void TextTable::add(std::vector<std::string> row) {
  for (std::string& cell : row) cell = printable(cell);
  row.resize(alignment_.size());
  rows_.push_back(std::move(row));
}

std::string TextTable::str() const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(widths[i] - width_of(row[i]), ' ');
      line += alignment_[i] == '<' ? row[i] + gap : gap + row[i];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += text.empty() ? bold(line) : line;
    text += '\n';
  }
  return text;
}

}  // namespace orbital
