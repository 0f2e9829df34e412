#include "core/support/line_reader.hpp"

#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// A record of the longest game that any option allows fits, with its search's targets.
constexpr std::size_t kLongestLine = 16 * kMegabyte;

}  // namespace

LineReader::LineReader(const std::string& file)
    : name_(file == "-" ? "standard input" : printable(file)),
      file_(file == "-" ? std::ifstream() : open_to_read(file)),
      bytes_(file == "-" ? std::cin.rdbuf() : file_.rdbuf()) {}

int LineReader::read_character(std::string& raw) {
  const int first = bytes_->sbumpc();
  if (first == EOF) return EOF;
  raw += static_cast<char>(first);
  // A program that waits for each answer may have sent nothing after a line's end.
  if (!encoding_) {
    encoding_ =
        first == '\n' ? TextEncoding::Utf8 : encoding_of(raw + static_cast<char>(bytes_->sgetc()));
  }
  if (encoding_ == TextEncoding::Utf8) return first;
  const int second = bytes_->sbumpc();
  if (second == EOF) return EOF;
  raw += static_cast<char>(second);
  return encoding_ == TextEncoding::Utf16Big ? first << 8 | second : second << 8 | first;
}

std::optional<std::string> LineReader::read_line() {
  std::string raw;
  for (std::size_t length = 0;;) {
    const int character = read_character(raw);
    const bool completes_crlf = std::exchange(last_, character) == '\r' && character == '\n';
    const bool ends = character == '\n' || character == '\r' || character == EOF;
    if (character == EOF && raw.empty()) return std::nullopt;
    if (completes_crlf || is_skipping_) {
      is_skipping_ = is_skipping_ && !ends;
      raw.clear();
    } else if (ends) {
      ++line_number_;
      return decode_text(std::move(raw), *encoding_);
    } else if (++length > kLongestLine) {
      is_skipping_ = true;
      throw InputError(fmt::format("{}, line {}: longer than the limit of {} MB", name_,
                                   ++line_number_, kLongestLine / kMegabyte));
    }
  }
}

std::optional<LineReader::Line> LineReader::next() {
  while (const std::optional<std::string> text = read_line()) {
    if (trim(*text).empty()) continue;
    return Line{std::string(trim(*text)), fmt::format("{}, line {}", name_, line_number_)};
  }
  return std::nullopt;
}

void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read,
                   std::int64_t most) {
  LineReader reader(file);
  for (std::optional<LineReader::Line> line; most-- > 0 && (line = reader.next());) {
    try {
      read(line->text);
    } catch (const InputError& error) {
      throw InputError(line->place + ": " + error.what());
    }
  }
}

}  // namespace orbital
