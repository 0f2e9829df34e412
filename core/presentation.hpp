#pragma once

// A game may describe itself with these. None of them changes its rules.

#include <map>
#include <string>
#include <vector>

namespace orbital {

/// How the browser paints a board. With `Lines`, pieces stand where the lines cross.
enum class Surface { Chequered, Plain, Lines };

/// Code that treats some games specially reads these fields, and never a game's name. Plugins
/// depend on their order. Cells are listed as in a position's text, top row first.
struct GameOffers {
  // The browser reads these, to explain the game and draw its board.

  /// The rules under the chosen options, in paragraphs, `- ` lists and `**bold**`.
  std::string rules{};
  /// `W`, `B` or `.` says whose home each cell is. The last cells may be left out.
  std::string homes{};
  /// The rows are concentric rings, lettered from the outermost.
  bool has_rings = false;
  /// Each of these steps turns a ring clockwise by so many cells. The phase ends in its letter.
  std::map<std::string, int> turning_steps{};

  /// The solvers read this: it names a special solver that knows exactly these rules.
  std::string solver{};

  // Notation, records and protocols read these.

  /// By default `a1` is at the bottom left.
  std::vector<std::string> cell_names{};
  /// Steps may be written without separators or passes, as in `F5D6C3`.
  bool has_transcripts = false;
  /// SGF numbers Go 1 and Othello 2. With 0, a game has neither SGF nor GTP.
  int sgf_number = 0;

  // The browser reads these too.

  /// The board after these steps, under the default options, illustrates the rules.
  std::string picture_steps{};
  std::string picture_caption{};
  Surface surface = Surface::Chequered;

  /// Analysis reads this: the first cell target marks the viewer's cells, on the unturned board.
  bool has_ownership = false;

  // The terminal and the browser draw these.

  /// Names the cells that have a mark, such as a rosette.
  std::vector<std::string> marked_cells{};
  /// Each line, such as `a1-g1`, joins two cells of a row, a column or a diagonal.
  std::vector<std::string> lines{};
};

/// What a player is told about a position. Any field may be empty.
struct Remarks {
  std::string standing{};  ///< A sentence, such as the score.
  std::string task{};      ///< A sentence on what the mover is to do.
  std::string ending{};    ///< Why the game is over, to follow "White wins: ".
  /// The names of cells to point out, such as a winning line.
  std::vector<std::string> cells{};
  /// The count that decides the game, the leader's first, to follow "White wins by ".
  std::string count{};
  /// Says, by the name of a cell, why no step can be made there, where that is hard to see.
  std::map<std::string, std::string> refusals{};
};

}  // namespace orbital
