#pragma once

#include <fstream>
#include <functional>
#include <optional>
#include <string>

#include "core/support/files.hpp"

namespace orbital {

/// Reads the lines of a file, or of standard input for `-`, as they arrive. It skips blank lines,
/// and takes a byte-order mark, UTF-16, and lines that end in CRLF or CR.
class LineReader {
 public:
  struct Line {
    std::string text;
    std::string place;  ///< "FILE, line N", for errors.
  };

  explicit LineReader(const std::string& file);
  /// Throws an InputError for a line that is too long. The next call goes on after it.
  std::optional<Line> next();

 private:
  /// Adds its bytes to `raw`.
  int read_character(std::string& raw);
  std::optional<std::string> read_line();

  std::string name_;
  std::ifstream file_;
  std::streambuf* bytes_;
  std::optional<TextEncoding> encoding_;
  int last_ = 0;
  bool is_skipping_ = false;
  long line_number_ = 0;
};

/// Calls `read(text)` for at most `most` lines, and adds the place to any InputError that it
/// throws.
void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read,
                   std::int64_t most = INT64_MAX);

}  // namespace orbital
