#pragma once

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

/// Returns whether the only legal step is named `pass`.
bool must_pass(const State& state);

/// Plays named steps, or a transcript if the game has those. An InputError says which is wrong.
void play_steps(State& state, const std::vector<std::string>& words);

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
