#include "core/support/line_reader.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// A record of the longest game that any option allows fits, with its search's targets.
constexpr std::size_t kLongestLine = 16 * kMegabyte;
/// A UTF-16 file is converted as a whole, so its size is limited.
constexpr std::size_t kLargestUtf16 = 512 * kMegabyte;

}  // namespace

LineReader::LineReader(const std::string& file)
    : name_(file == "-" ? "standard input" : printable(file)),
      path_(file == "-" ? "" : file),
      file_(file == "-" ? std::ifstream() : open_to_read(file)),
      bytes_(file == "-" ? std::cin.rdbuf() : file_.rdbuf()) {}

LineReader::LineReader(std::string name, const std::string& bytes)
    : name_(std::move(name)), memory_(bytes), bytes_(&memory_) {}

std::string_view LineReader::peek(std::size_t count) {
  if (peeked_.size() < count) peeked_ += read_bytes(*bytes_, count - peeked_.size());
  return peeked_;
}

int LineReader::read_byte() {
  return peeked_used_ < peeked_.size() ? static_cast<unsigned char>(peeked_[peeked_used_++])
                                       : bytes_->sbumpc();
}

std::string LineReader::rest(std::size_t most) {
  std::string bytes = read_bytes(*bytes_, most + 1);
  bytes.insert(0, peeked_, std::exchange(peeked_used_, peeked_.size()));
  if (bytes.size() <= most) return bytes;
  throw InputError(fmt::format("{} is larger than the limit of {} MB", name_, most / kMegabyte));
}

std::string LineReader::decoded(const std::string& line) {
  character_set_ = marked_character_set(line, character_set_);
  try {
    return decode_text(line, character_set_);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}, line {}: {}", name_, std::max(1L, line_number_), error.what()));
  }
}

std::optional<std::string> LineReader::read_line() {
  // The byte-order marks of UTF-16 begin with one of these two bytes.
  if (line_number_ == 0 && (peek(1) >= "\xFE" || is_wide(character_set_))) {
    memory_.str(decoded(rest(kLargestUtf16)));
    bytes_ = &memory_;
    character_set_ = kUtf8;
  }
  std::string raw;
  for (std::size_t length = 0;;) {
    const int character = read_byte();
    if (character != EOF) raw += static_cast<char>(character);
    const bool completes_crlf = std::exchange(last_, character) == '\r' && character == '\n';
    const bool ends = character == '\n' || character == '\r' || character == EOF;

    if (character == EOF && raw.empty()) return std::nullopt;
    if (completes_crlf || is_skipping_) {
      is_skipping_ = is_skipping_ && !ends;
      raw.clear();
    } else if (ends) {
      ++line_number_;
      return decoded(raw);
    } else if (++length > kLongestLine) {
      is_skipping_ = true;
      throw InputError(fmt::format("{}, line {}: longer than the limit of {} MB", name_,
                                   ++line_number_, kLongestLine / kMegabyte));
    }
  }
}

std::optional<LineReader::Line> LineReader::next() {
  while (const std::optional<std::string> text = read_line()) {
    if (trim(*text).empty() && !keeps_blank_lines_) continue;
    return Line{std::string(trim(*text)), fmt::format("{}, line {}", name_, line_number_)};
  }
  return std::nullopt;
}

void LineReader::visit(const std::function<bool(const Line&)>& take,
                       const std::function<void(const std::string&)>& refuse) {
  for (std::optional<Line> line;;) {
    try {
      line = next();
    } catch (const InputError& error) {
      refuse(error.what());
      continue;
    }
    if (!line || !take(*line)) return;
  }
}

void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read,
                   const std::string& character_set) {
  LineReader reader(file);
  reader.set_character_set(character_set);
  while (const std::optional<LineReader::Line> line = reader.next()) {
    try {
      read(line->text);
    } catch (const InputError& error) {
      throw InputError(line->place + ": " + error.what());
    }
  }
}

}  // namespace orbital
