#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/basics.hpp"
#include "core/earlier_boards.hpp"
#include "core/encoding.hpp"
#include "core/options.hpp"
#include "core/position_text.hpp"
#include "core/symmetry.hpp"

namespace orbital {

/// What happens when a position comes up at the start of a turn for the third time.
enum class Repetition { Ignored, EndsGame, Forbidden };

/// The rules that depend on a game's history. `State` applies them, so no game has to.
struct HistoryRules {
  Repetition repetition = Repetition::Ignored;
  int max_turns = 0;  ///< 0 for no limit.
};

/// How the page paints a board. With `Lines`, pieces stand where they cross.
enum class Surface { Chequered, Plain, Lines };

/// What a game has beyond its rules. Other code asks this, and never a game's name.
struct GameOffers {
  /// For a player, with the options in force: paragraphs, `- ` lists and `**bold**`.
  std::string rules{};
  /// Whose home each cell is, in the order of a position's text: `W`, `B` or `.`. It may end early.
  std::string homes{};
  /// The rows of a position's text are concentric rings, lettered from the outermost.
  bool has_rings = false;
  /// The steps that turn the ring whose letter ends the phase, and by how many cells clockwise.
  std::map<std::string, int> turning_steps{};
  std::string solver{};  ///< The one of Orbital's special solvers that knows these very rules.
  /// In the order of a position's text. By default `a1` is at the bottom left.
  std::vector<std::string> cell_names{};
  /// Its players write steps with nothing between them, and leave out passes: `F5D6C3`.
  bool has_transcripts = false;
  /// Its number in SGF, 1 for Go and 2 for Othello, which also gives it GTP. Else 0.
  int sgf_number = 0;
  /// A picture for the rules: the board after these steps, under the default options.
  std::string picture_steps{};
  std::string picture_caption{};
  Surface surface = Surface::Chequered;
};

/// What a player should be told of a position, beyond its pieces. Any part may be empty.
struct Remarks {
  std::string standing{};  ///< A sentence, such as the score.
  std::string task{};      ///< A sentence on what the mover is to do.
  std::string ending{};    ///< Why it is over, to follow "White wins: ".
  /// The names of cells to point out, such as a winning line.
  std::vector<std::string> cells{};
};

/// A game with its options set. Authors write a plain struct (see `GameRules`) and never derive
/// from this; everything else reads it through `State`. Immutable, so threads share it.
class Game {
 public:
  /// A position is `position_words()` of these, equal exactly when the positions are.
  using Word = std::uint64_t;

  struct Status {
    Side mover;
    std::optional<Result> result;
  };

  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  const GameInfo& info() const { return info_; }
  const GameOptions& options() const { return options_; }
  /// With the options that differ from their defaults: `neutron:size=7`.
  const std::string& name() const { return options_.full_name(); }
  const Layout& layout() const { return layout_; }
  /// The identity comes first.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  const HistoryRules& history_rules() const { return history_rules_; }
  int position_words() const { return position_words_; }

  virtual void start(Word* position) const = 0;
  virtual void parse(const PositionText& text, Word* position) const = 0;
  virtual PositionText format(const Word* position) const = 0;
  virtual std::string drawing(const Word* position) const = 0;
  virtual Status status(const Word* position) const = 0;
  virtual void legal_actions(const Word* position, ActionList& legal) const = 0;
  virtual Status play(const Word* position, Action action, Word* next) const = 0;
  virtual std::string step_name(const Word* position, Action action) const = 0;
  virtual void encode(const Word* position, int turns_left, Encoding& encoding) const = 0;
  virtual std::optional<Side> leader(const Word* position) const = 0;
  virtual int heuristic(const Word* position) const = 0;
  virtual GameOffers offers() const { return {}; }
  virtual Remarks remarks(const Word* /*position*/) const { return {}; }
  /// By how much White leads on the board, in a game that counts that.
  virtual std::optional<double> margin(const Word* /*position*/) const { return std::nullopt; }
  virtual void encode_cell_targets(const Word* /*end*/, Side /*viewer*/,
                                   Encoding& /*targets*/) const {}

  /// Whether its legal steps depend on the boards so far. Only then do the next two serve.
  bool reads_earlier_boards() const { return reads_earlier_boards_; }
  virtual std::uint64_t board_key(const Word* /*position*/) const { return 0; }
  virtual void legal_actions_after(const Word* position, const EarlierBoards& /*earlier*/,
                                   ActionList& legal) const {
    legal_actions(position, legal);
  }

  /// No lower action ends the game by the game's own rules.
  Action first_ending_action() const { return first_ending_action_; }

 protected:
  Game(GameInfo info, GameOptions options, Layout layout, const std::vector<Symmetry>& symmetries,
       HistoryRules history_rules, int position_words);

  void set_step_rules(bool reads_earlier_boards, Action first_ending_action) {
    reads_earlier_boards_ = reads_earlier_boards;
    first_ending_action_ = first_ending_action;
  }

 private:
  GameInfo info_;
  GameOptions options_;
  Layout layout_;
  std::vector<Symmetry> symmetries_;
  HistoryRules history_rules_;
  int position_words_;
  bool reads_earlier_boards_ = false;
  Action first_ending_action_ = 0;
};

}  // namespace orbital
