#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/basics.hpp"
#include "core/earlier_boards.hpp"
#include "core/encoding.hpp"
#include "core/history.hpp"
#include "core/options.hpp"
#include "core/position_text.hpp"
#include "core/presentation.hpp"
#include "core/symmetry.hpp"

namespace orbital {

/// Says what happens when a position comes up at the start of a turn for the third time.
enum class Repetition { Ignored, EndsGame, Forbidden };

/// `State` applies these rules, so that no position needs to hold its history.
struct HistoryRules {
  Repetition repetition = Repetition::Ignored;
  int max_turns = 0;  ///< 0 means no limit.
};

/// A `Game` has its options set. Authors write a plain struct (see `GameRules`) instead of deriving
/// from it, and other code reads it through `State`. It is immutable, so threads share it.
class Game {
 public:
  /// A position takes `position_words()` words. Equal positions have equal words.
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
  /// Includes the options that differ from their defaults: `neutron:size=7`.
  const std::string& name() const { return options_.full_name(); }
  const Layout& layout() const { return layout_; }
  /// The identity comes first.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  const HistoryRules& history_rules() const { return history_rules_; }
  /// Whether anything but the position decides how a game may go on.
  bool has_history_rules() const {
    return history_rules_.repetition != Repetition::Ignored || history_rules_.max_turns > 0 ||
           reads_earlier_boards_;
  }
  int position_words() const { return position_words_; }

  virtual void start(Word* position) const = 0;
  virtual void parse(const PositionText& text, Word* position) const = 0;
  virtual PositionText format(const Word* position) const = 0;
  virtual std::string drawing(const Word* position) const = 0;
  virtual Status status(const Word* position) const = 0;
  virtual void legal_actions(const Word* position, ActionList& legal) const = 0;
  virtual Status play(const Word* position, Action action, Word* next) const = 0;
  virtual std::string step_name(const Word* position, Action action) const = 0;
  virtual void encode(const Word* position, const History& history, Encoding& encoding) const = 0;
  virtual std::optional<Side> leader(const Word* position) const = 0;
  virtual int heuristic(const Word* position) const = 0;
  virtual GameOffers offers() const { return {}; }
  virtual Remarks remarks(const Word* /*position*/) const { return {}; }
  /// Gives White's lead on the board, if the game keeps a score.
  virtual std::optional<double> margin(const Word* /*position*/) const { return std::nullopt; }
  virtual void encode_cell_targets(const Word* /*end*/, Side /*viewer*/,
                                   Encoding& /*targets*/) const {}

  /// `board_key` and `legal_actions_after` matter only where this is true, as under superko.
  bool reads_earlier_boards() const { return reads_earlier_boards_; }
  virtual std::uint64_t board_key(const Word* /*position*/) const { return 0; }
  virtual void legal_actions_after(const Word* position, const EarlierBoards& /*earlier*/,
                                   ActionList& legal) const {
    legal_actions(position, legal);
  }

  bool has_chance() const { return has_chance_; }
  /// Says whether chance makes the next step, for the mover, in a position with this status.
  bool is_chance(const Word* position, const Status& status) const {
    return has_chance_ && !status.result && awaits_roll(position);
  }
  /// Gives the probability of a legal step, in a position where chance makes it.
  virtual double probability(const Word* /*position*/, Action /*outcome*/) const { return 0; }

  /// No lower action ends the game from this position, by the game's own rules.
  virtual Action first_ending_action(const Word* /*position*/) const { return 0; }

  /// `State` checks each list of legal steps, unless Orbital's own tests vouch for the rules.
  bool is_trusted() const { return is_trusted_; }
  void trust() { is_trusted_ = true; }

 protected:
  Game(GameInfo info, GameOptions options, Layout layout, const std::vector<Symmetry>& symmetries,
       HistoryRules history_rules, int position_words);

  void read_earlier_boards() { reads_earlier_boards_ = true; }
  void allow_chance() { has_chance_ = true; }
  virtual bool awaits_roll(const Word* /*position*/) const { return false; }

 private:
  GameInfo info_;
  GameOptions options_;
  Layout layout_;
  std::vector<Symmetry> symmetries_;
  HistoryRules history_rules_;
  int position_words_;
  bool reads_earlier_boards_ = false;
  bool has_chance_ = false;
  bool is_trusted_ = false;
};

/// Whether both are one game with the same inputs and actions. Other options may differ.
inline bool can_play(const Game& one, const Game& other) {
  return one.info().name == other.info().name && one.layout() == other.layout();
}

}  // namespace orbital
