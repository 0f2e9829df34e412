// Reads the formats in which Othello's archives come. Their facts get SGF's property names.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/records/game_tree.hpp"
#include "core/support/line_reader.hpp"

namespace orbital {

/// Tells whether `text` begins with a tag, such as `[Event "`.
bool starts_as_pgn(std::string_view text);

/// Reads Portable Game Notation, with its comments and variations.
class PgnReader {
 public:
  explicit PgnReader(std::string text) : text_(std::move(text)) {}

  /// Returns nothing after the last game. A fault is an InputError that names the line.
  std::optional<GameTree> next_game();

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Skips white space, and returns the next character, or 0 at the end.
  char peek();
  std::string take_until(char end);
  void read_tag(GameNode& root);
  void read_moves(GameTree& tree);

  std::string text_;
  std::size_t at_ = 0;
};

/// Tells whether `bytes` begin as a file of games of the French Othello Federation does.
bool starts_as_wthor(std::string_view bytes);

/// Reads a WTHOR file. It takes the names from WTHOR.JOU and WTHOR.TRN, if they lie beside it.
class WthorReader {
 public:
  explicit WthorReader(LineReader& input);

  std::optional<GameTree> next_game();

 private:
  std::string bytes_;
  std::vector<std::string> players_;
  std::vector<std::string> tournaments_;
  std::size_t at_;
};

}  // namespace orbital
