#pragma once

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace orbital {

/// A game in progress: a position, and the history that repetition and the turn limit need.
/// Searches walk it with `play` and `undo`, which do not allocate.
class State {
 public:
  explicit State(const Game& game);
  /// A position from text has no history. Throws an InputError that gives the cause.
  State(const Game& game, std::string_view written);

  const Game& game() const { return *game_; }
  Side to_move() const { return frames_[steps_].mover; }
  const std::optional<Result>& result() const { return result_; }
  bool finished() const { return result_.has_value(); }
  /// Chance makes the next step, and the legal steps are its outcomes. No player is asked.
  bool is_chance() const { return frames_[steps_].is_chance && !result_; }
  double probability(Action outcome) const { return game_->probability(position(steps_), outcome); }
  /// Steps and turns played since this state was made.
  int steps() const { return steps_; }
  int turns() const { return frames_[steps_].turns; }
  /// It is the largest `int` in a game without a turn limit.
  int turns_left() const {
    const int most = game_->history_rules().max_turns;
    return most > 0 ? most - turns() : std::numeric_limits<int>::max();
  }
  /// The action of step number `step`, counted from 0.
  Action action_at(int step) const { return frames_[step + 1].action; }
  /// A hash of the position alone.
  std::uint64_t hash() const { return frames_[steps_].hash; }
  /// A slower hash, in which two positions agree only by a chance of one in 2^64.
  std::uint64_t key() const;
  /// The position as the game stores it. The next `play` may move it.
  std::span<const Game::Word> words() const { return words_at(steps_); }
  /// The positions that have begun two turns, so that repetition applies if one begins another.
  std::vector<std::span<const Game::Word>> repeated_positions() const;
  int repeated_count() const { return positions_seen_twice_; }
  /// While frozen, further steps do not count towards repetition, so the rules treat a position
  /// alike whichever line leads to it. Rewind to the present step before changing this again.
  void freeze_repetitions(bool is_frozen) {
    last_counted_step_ = is_frozen ? steps_ : std::numeric_limits<int>::max();
  }
  /// The result if repetition or the turn limit were to end the game now.
  Result result_if_stopped(std::string_view reason) const;
  /// Whether this is `earlier` after zero or more further steps.
  bool continues(const State& earlier) const;

  void legal_actions(ActionList& legal) const;
  ActionList legal_actions() const;
  /// Lists the actions that a network chooses among. Chance's outcomes are no indices of a policy,
  /// so action 0 alone stands for them, and only the value counts.
  void policy_actions(ActionList& actions) const;
  /// The steps that the position allows, those that repetition forbids included.
  ActionList actions_without_history() const;
  /// The action must be legal. If faulty rules never end the turn or the game, it throws an
  /// InputError and leaves the state as it was.
  void play(Action action);
  void undo();
  /// Takes steps back until `step_count` are left.
  void rewind(int step_count);
  /// The result after a legal step, if it ends the game.
  std::optional<Result> result_after(Action action);

  /// No lower action ends the game, so a search need not try those for an ending.
  Action first_ending_action() const {
    return history_may_end_game() ? 0 : game_->first_ending_action(position(steps_));
  }
  /// Tells whether a legal step ends the game. It is quicker than `result_after`.
  bool is_ended_by(Action action) {
    if (history_may_end_game()) return result_after(action).has_value();
    return game_->play(position(steps_), action, position(steps_ + 1)).result.has_value();
  }

  void encode(Encoding& encoding) const;
  Encoding encoding() const;
  int heuristic() const { return game_->heuristic(position(steps_)); }

  /// By how much White leads on the board, in a game that counts that.
  std::optional<double> margin() const { return game_->margin(position(steps_)); }
  /// The same as a share of the layout's `margin_range`, or 0. Searches and networks count in
  /// those.
  float margin_share() const;
  /// The layout's `cell_targets` of a finished game, as `viewer` sees the board.
  Encoding cell_targets(Side viewer) const;
  PositionText position_text() const { return game_->format(position(steps_)); }
  std::string text() const { return position_text().str(); }
  std::string drawing() const { return game_->drawing(position(steps_)); }
  Remarks remarks() const { return game_->remarks(position(steps_)); }
  std::string step_name(Action action) const { return game_->step_name(position(steps_), action); }

 private:
  friend class History;

  struct Frame {
    std::uint64_t hash = 0;
    int turns = 0;
    Action action = 0;
    Side mover = Side::White;
    /// How often the position has now stood at the start of a turn; 0 in the middle of one.
    std::uint8_t occurrence : 7 = 0;
    bool is_chance : 1 = false;
  };

  const Game::Word* position(int step) const { return &positions_[step * words_]; }
  Game::Word* position(int step) { return &positions_[step * words_]; }
  std::span<const Game::Word> words_at(int step) const {
    return {position(step), static_cast<std::size_t>(words_)};
  }
  bool history_may_end_game() const {
    return positions_seen_twice_ > 0 || turns() + 1 == game_->history_rules().max_turns;
  }
  void make_room(int frame_count);
  void begin_history();
  void expect_progress(bool ends_turn) const;
  std::uint64_t hash_of(const Game::Word* words) const;
  int occurrences(const Game::Word* words, std::uint64_t hash) const;
  int occurrences_after(Action action) const;
  bool repeats_twice(Action action) const { return occurrences_after(action) >= 2; }
  std::optional<Result> result_by_history() const;

  const Game* game_;
  int words_;
  int steps_ = 0;
  std::vector<Frame> frames_;
  /// The slot after the current position is scratch space for steps that are only tried.
  mutable std::vector<Game::Word> positions_;
  std::optional<Result> result_;
  /// Turn starts counted by hash, so that most steps need not look through the history.
  std::array<std::uint16_t, 512> turn_starts_{};
  int positions_seen_twice_ = 0;
  int last_counted_step_ = std::numeric_limits<int>::max();
  EarlierBoards boards_;
};

inline Side first_mover(const Game& game) { return State(game).to_move(); }

}  // namespace orbital
