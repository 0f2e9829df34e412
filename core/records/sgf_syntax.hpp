// The syntax of the Smart Game Format, FF[4]. It knows no game.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace orbital {

/// The values of each property, without their escapes.
using SgfNode = std::map<std::string, std::vector<std::string>>;

/// Reads the games of a collection one after another. Text comes as UTF-8, whatever the file's
/// `CA`. A fault is an InputError that names the line.
class SgfReader {
 public:
  explicit SgfReader(const std::string& bytes);

  /// The next game, along the first variation at each fork. Nothing after the last game.
  std::optional<std::vector<SgfNode>> next_main_line();

 private:
  bool find_game();
  [[noreturn]] void refuse(const std::string& cause) const;
  char next();
  std::string value();

  std::string text_;
  std::size_t at_ = 0;
};

/// `NAME[text]`, on one line.
std::string sgf_property(const std::string& name, const std::string& text);

}  // namespace orbital
