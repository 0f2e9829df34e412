#include "core/line_reader.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kLongestLine = 64 * kMegabyte;
constexpr std::size_t kLargestWideText = 256 * kMegabyte;

}  // namespace

LineReader::LineReader(const std::string& file)
    : name_(file == "-" ? "standard input" : printable(file)), stream_(&std::cin) {
  if (file == "-") return;
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) {
    throw InputError(quote(file) + " is a folder, not a file");
  }
  file_.open(file, std::ios::binary);
  if (!file_)
    throw InputError(fmt::format("cannot read {}: {}", quote(file), std::strerror(errno)));
  stream_ = &file_;
}

/// UTF-16 comes from editors, not from a program that waits for each answer, so it is read whole.
void LineReader::decode_if_wide() {
  const int first = stream_->get();
  if (first == EOF) return;
  const bool wide =
      first == 0xFF || first == 0xFE || first == 0 || (first != '\n' && stream_->peek() == 0);
  stream_->unget();
  if (!wide) return;
  decoded_.str(decode_text(read_stream(*stream_, kLargestWideText, "UTF-16 text in " + name_)));
  stream_ = &decoded_;
}

bool LineReader::read_line(std::string& text) {
  text.clear();
  std::streambuf& bytes = *stream_->rdbuf();
  for (int c = bytes.sbumpc(); c != EOF; c = bytes.sbumpc()) {
    if (c == '\n') return true;
    if (text.size() == kLongestLine) {
      throw InputError(fmt::format("{}, line {}: longer than the limit of {} MB", name_,
                                   line_number_ + 1, kLongestLine / kMegabyte));
    }
    text += static_cast<char>(c);
  }
  return !text.empty();
}

std::optional<LineReader::Line> LineReader::next() {
  if (line_number_ == 0) decode_if_wide();
  for (std::string text; read_line(text);) {
    ++line_number_;
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (!trim(text).empty()) {
      return Line{std::string(trim(text)), fmt::format("{}, line {}", name_, line_number_)};
    }
  }
  return std::nullopt;
}

void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read) {
  LineReader reader(file);
  while (const auto line = reader.next()) {
    try {
      read(line->text);
    } catch (const InputError& error) {
      throw InputError(line->place + ": " + error.what());
    }
  }
}

}  // namespace orbital
