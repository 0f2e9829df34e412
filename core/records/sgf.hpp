// SGF can hold games of Go and Othello.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/records/record.hpp"

namespace orbital {

/// Maps each property to its values, without their escapes.
using SgfNode = std::map<std::string, std::vector<std::string>>;

/// Reads the games of a collection one after another. Text comes as UTF-8, whatever the file's
/// `CA`. A fault is an InputError that names the line.
class SgfReader {
 public:
  explicit SgfReader(const std::string& bytes);

  /// Follows the first variation at each fork. Returns nothing after the last game.
  std::optional<std::vector<SgfNode>> next_main_line();

 private:
  bool find_game();
  [[noreturn]] void refuse(const std::string& cause) const;
  char next();
  std::string value();

  std::string text_;
  std::size_t at_ = 0;
};

/// Writes `NAME[text]` on one line.
std::string sgf_property(const std::string& name, const std::string& text);

/// Throws an InputError with the cause if Orbital cannot play the game.
GameRecord record_of_sgf(const std::vector<SgfNode>& nodes);

/// Writes one game on one line. Throws an InputError if SGF cannot express its first phase.
std::string sgf_of_record(const GameRecord& record);

}  // namespace orbital
