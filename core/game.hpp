#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/basics.hpp"
#include "core/earlier_boards.hpp"
#include "core/encoding.hpp"
#include "core/options.hpp"
#include "core/position_text.hpp"
#include "core/presentation.hpp"
#include "core/symmetry.hpp"

namespace orbital {

/// What happens when a position comes up at the start of a turn for the third time.
enum class Repetition { Ignored, EndsGame, Forbidden };

/// The rules that depend on a game's history. `State` applies them, so no game has to.
struct HistoryRules {
  Repetition repetition = Repetition::Ignored;
  int max_turns = 0;  ///< 0 for no limit.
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
