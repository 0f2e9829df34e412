// Turns the text of SGF into trees and back, without regard to what the properties mean.

#pragma once

#include <optional>
#include <string>

#include "core/records/game_tree.hpp"

namespace orbital {

/// Tells whether a game of SGF begins anywhere in `text`.
bool holds_sgf(std::string_view text);

/// Reads the games of a collection one after another. A fault is an InputError that names the line.
class SgfReader {
 public:
  /// `character_set` serves if the file names none. `name` is the file's, for warnings.
  SgfReader(const std::string& bytes, const std::string& character_set, const std::string& name);

  /// Every property is left as it is written. Returns nothing after the last game.
  std::optional<GameTree> next_game();

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  char next();
  std::string value();
  void expect_same_character_set(const GameTree& game, std::string_view text) const;

  std::string text_;
  /// It is empty unless the first game's `CA` decided.
  std::string named_character_set_;
  std::size_t at_ = 0;
};

/// Writes the nodes' properties. The text has one line, unless a value has more.
std::string sgf_text(const GameTree& tree);

}  // namespace orbital
