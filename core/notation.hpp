#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/state.hpp"

namespace orbital {

/// A step's name without what may vary when it is typed: letter case and dashes.
std::string plain_step(std::string_view name);

/// The legal action that `name` means. Otherwise an InputError lists the legal ones.
Action parse_step(const State& state, std::string_view name);

/// Whether a step named `pass` is the only one.
bool must_pass(const State& state);

/// Plays named steps, or a transcript if the game has those. An InputError says which is wrong.
void play_steps(State& state, const std::vector<std::string>& words);

/// The names of the legal steps, sorted as text.
std::vector<std::string> legal_step_names(const State& state);

/// The position in which `state`'s game began, unless that is the game's own start.
std::optional<std::string> given_start(State state);

std::vector<Action> played_actions(const State& state);
/// The names of the steps that led to `state`.
std::vector<std::string> played_step_names(const State& state);

/// The same start and steps under the rules of `game`. Throws an InputError if those refuse them.
State replayed_in(const Game& game, const State& state);

/// The names of `actions`, played one after another from `state`.
std::vector<std::string> line_names(State state, const std::vector<Action>& actions);

/// "white wins (home, 1 point)" or "draw (repetition)".
std::string describe(const Result& result, std::optional<double> margin = std::nullopt);

}  // namespace orbital
