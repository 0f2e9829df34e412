#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <optional>
#include <sstream>
#include <string>

#include "core/support/files.hpp"

namespace orbital {

/// Reads lines as they arrive. It skips blank ones, and takes a byte-order mark and lines that end
/// in CRLF or CR.
class LineReader {
 public:
  struct Line {
    std::string text;
    std::string place;  ///< Errors cite it as "FILE, line N".
  };

  /// The file `-` is standard input.
  explicit LineReader(const std::string& file);
  /// Reads `bytes` that are in memory, and calls them `name` in errors.
  LineReader(std::string name, const std::string& bytes);

  const std::string& name() const { return name_; }
  bool starts_with(char first) const { return bytes_->sgetc() == first; }

  /// Throws an InputError for a line that is too long. The next call goes on after it.
  std::optional<Line> next();
  /// Gives `take` each line until it returns false, and `refuse` the cause of each that is too
  /// long.
  void visit(const std::function<bool(const Line&)>& take,
             const std::function<void(const std::string&)>& refuse);
  /// Returns the bytes not yet read. Throws an InputError if there are more than `most`.
  std::string rest(std::size_t most);

 private:
  std::optional<std::string> read_line();

  std::string name_;
  std::ifstream file_;
  std::stringbuf memory_;
  std::streambuf* bytes_;
  int last_ = 0;
  bool is_skipping_ = false;
  long line_number_ = 0;
};

/// Calls `read(text)` for each line, and adds the place to any InputError that it throws.
void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read);

}  // namespace orbital
