#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// Strips a step's name of what may vary when it is typed: letter case and dashes.
std::string plain_step(std::string_view name);

/// Throws an InputError that lists the legal steps if `name` is none of them.
Action parse_step(const State& state, std::string_view name);

/// Reads `white`, `black`, `w` or `b`. `what` names the text in an error.
Side read_side(std::string_view what, std::string_view text);

/// Throws an InputError that tells how the game ended, if it has.
void expect_unfinished(const State& state);

/// Throws an InputError unless a player is to make the next step.
void expect_decision(const State& state);

/// Returns whether the only legal step is named `pass`.
bool must_pass(const State& state);

/// Splits words such as `F5D6` or `1.f5` into steps, and drops a final score. There must be a word.
std::vector<std::string> steps_of_transcript(std::vector<std::string> words);

/// Plays named steps, or a transcript if the game has those. They may be numbered, as in `1.f5`. An
/// InputError says which is wrong.
void play_steps(State& state, const std::vector<std::string>& words);

/// Tells whether `name` is `pass`, or one of the ways in which Othello's players write that.
bool names_pass(std::string_view name);

/// Plays a step as people record it: a pass before it may be left out, and play may go on after two
/// passes, which are then taken back. If it throws an InputError, `state` stays as it was.
void play_as_recorded(State& state, std::optional<Side> mover, std::string_view name);

/// Reads the count that may follow a transcript, such as `33-31`.
std::optional<std::array<std::int64_t, 2>> parse_score(std::string_view word);

/// The names are sorted as text.
std::vector<std::string> legal_step_names(const State& state);

/// Returns the position in which `state`'s game began, unless it is the game's usual start.
std::optional<std::string> given_start(State state);

std::vector<Action> played_actions(const State& state);
std::vector<std::string> played_step_names(const State& state);

/// Replays `state` under the rules of `game`. Throws an InputError if the rules refuse it.
State replayed_in(const Game& game, const State& state);

/// Names `actions` as they are played one after another from `state`.
std::vector<std::string> line_names(State state, const std::vector<Action>& actions);

/// Returns a text such as "white wins (home, 1 point)" or "draw (repetition)".
std::string describe(const Result& result, std::optional<double> margin = std::nullopt);

}  // namespace orbital
