#pragma once

#include <fstream>
#include <functional>
#include <optional>
#include <sstream>
#include <string>

namespace orbital {

/// Reads the lines of a file, or of standard input for `-`, as they arrive. It skips blank lines,
/// and takes a byte-order mark, CRLF and UTF-16.
class LineReader {
 public:
  struct Line {
    std::string text;
    std::string place;  ///< "FILE, line N", for errors.
  };

  explicit LineReader(const std::string& file);
  std::optional<Line> next();

 private:
  void decode_if_wide();
  bool read_line(std::string& text);

  std::string name_;
  std::ifstream file_;
  std::istringstream decoded_;
  std::istream* stream_;
  long line_number_ = 0;
};

/// Calls `read(text)` for each line, and adds the place to any InputError that it throws.
void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read);

}  // namespace orbital
