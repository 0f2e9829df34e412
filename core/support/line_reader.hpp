#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <optional>
#include <sstream>
#include <string>

#include "core/support/character_sets.hpp"
#include "core/support/files.hpp"

namespace orbital {

/// Reads lines as they arrive, and gives them as UTF-8. It skips blank ones, and takes lines that
/// end in CRLF or CR. The character set is that of a byte-order mark, or else `InputEncoding`'s.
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
  /// It is empty unless the bytes come from a named file.
  const Path& file() const { return path_; }
  const std::string& character_set() const { return character_set_; }
  void set_character_set(std::string name) { character_set_ = std::move(name); }
  void keep_blank_lines() { keeps_blank_lines_ = true; }

  /// Waits for the first `count` bytes, and returns them without using them up. Call it first.
  std::string_view peek(std::size_t count);
  /// Throws an InputError for a line that is too long or no text. The next call goes on after it.
  std::optional<Line> next();
  /// Gives `take` each line until it returns false, and `refuse` the cause of each that `next`
  /// refuses.
  void visit(const std::function<bool(const Line&)>& take,
             const std::function<void(const std::string&)>& refuse);
  /// Returns the bytes not yet read. Throws an InputError if there are more than `most`.
  std::string rest(std::size_t most);

 private:
  int read_byte();
  std::optional<std::string> read_line();
  std::string decoded(const std::string& line);

  std::string name_;
  Path path_;
  std::string character_set_ = InputEncoding::current();
  std::ifstream file_;
  std::stringbuf memory_;
  std::streambuf* bytes_;
  std::string peeked_;
  std::size_t peeked_used_ = 0;
  int last_ = 0;
  bool keeps_blank_lines_ = false;
  bool is_skipping_ = false;
  long line_number_ = 0;
};

/// Calls `read(text)` for each line, and adds the place to any InputError that it throws. Orbital's
/// own files are UTF-8, whatever `InputEncoding` says.
void for_each_line(const std::string& file, const std::function<void(const std::string&)>& read,
                   const std::string& character_set = kUtf8);

}  // namespace orbital
