#include "core/notation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {

std::string plain_step(std::string_view name) {
  std::string plain = lower_case(trim(name));
  if (const std::size_t dash = plain.find('-', 1);
      dash != std::string::npos && dash + 1 < plain.size()) {
    plain.erase(dash, 1);
  }
  return plain;
}

namespace {

std::optional<Action> find_step(const State& state, std::string_view name) {
  const ActionList legal = state.legal_actions();
  for (const Action action : legal) {
    if (state.step_name(action) == name) return action;
  }
  const std::string wanted = plain_step(name);
  for (const Action action : legal) {
    if (plain_step(state.step_name(action)) == wanted) return action;
  }
  return std::nullopt;
}

constexpr std::string_view kDigits = "0123456789";
constexpr std::array<std::string_view, 4> kPassNames{"pass", "pa", "ps", "--"};

/// Strips a number such as `12.` or `12...` from the start of a word.
std::string_view without_number(std::string_view word) {
  const std::size_t dot = word.find_first_not_of(kDigits);
  if (dot == 0 || dot == std::string_view::npos || word[dot] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', dot), word.size()));
}

/// A step of a transcript is a pass, or ends with its digits.
std::size_t first_step_length(std::string_view steps) {
  for (const std::string_view pass : kPassNames) {
    if (lower_case(steps.substr(0, pass.size())) == pass) return pass.size();
  }
  return std::min(steps.find_first_not_of(kDigits, steps.find_first_of(kDigits)), steps.size());
}

void play_numbered(State& state, std::string_view name) {
  if (without_number(name) != name && !find_step(state, name)) name = without_number(name);
  if (!name.empty()) state.play(parse_step(state, name));
}

void take_back_final_passes(State& state) {
  if (state.finished() && state.result()->reason == "passes" && state.steps() >= 2)
    state.rewind(state.steps() - 2);
}

}  // namespace

Action parse_step(const State& state, std::string_view name) {
  if (state.finished()) {
    throw InputError(
        fmt::format("{} comes after the game's end: {}", quote(name), describe(*state.result())));
  }
  if (const std::optional<Action> action = find_step(state, name)) return *action;
  throw InputError(fmt::format("{} is not legal in '{}'\nlegal steps: {}", quote(name),
                               state.text(), join(legal_step_names(state), " ")));
}

Side read_side(std::string_view what, std::string_view text) {
  return static_cast<Side>(read_choice(what, text, {"white", "black", "w", "b"}) % 2);
}

void expect_unfinished(const State& state) {
  if (state.finished())
    throw InputError("the game is over: " + describe(*state.result(), state.margin()));
}

void expect_decision(const State& state) {
  expect_unfinished(state);
  if (state.is_chance())
    throw InputError("chance makes the next step, and no player: give one of " +
                     join(legal_step_names(state), " "));
}

bool must_pass(const State& state) {
  const ActionList legal = state.legal_actions();
  return legal.size() == 1 && !state.is_chance() && state.step_name(legal[0]) == "pass";
}

std::vector<std::string> steps_of_transcript(std::vector<std::string> words) {
  if (parse_score(words.back())) words.pop_back();
  std::vector<std::string> names;
  for (const std::string& word : words) {
    for (std::string_view rest = without_number(word); !rest.empty();) {
      rest.remove_prefix(names.emplace_back(rest.substr(0, first_step_length(rest))).size());
      if (rest.starts_with('-') && !rest.starts_with("--")) rest.remove_prefix(1);
    }
  }
  return names;
}

void play_steps(State& state, const std::vector<std::string>& words) {
  const bool has_transcripts = !words.empty() && state.game().offers().has_transcripts;
  int number = 1;
  for (const std::string& name : has_transcripts ? steps_of_transcript(words) : words) {
    try {
      if (name.empty()) parse_step(state, name);
      has_transcripts ? play_as_recorded(state, std::nullopt, name) : play_numbered(state, name);
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", number, error.what()));
    }
    number += without_number(name).empty() ? 0 : 1;
  }
}

bool names_pass(std::string_view name) {
  return std::ranges::count(kPassNames, lower_case(trim(name))) > 0;
}

void play_as_recorded(State& state, std::optional<Side> mover, std::string_view name) {
  const int kept = std::max(0, state.steps() - 2);
  std::vector<Action> last;
  for (int step = kept; step < state.steps(); ++step) last.push_back(state.action_at(step));
  const bool is_pass = names_pass(name) && !(name != "pass" && find_step(state, name));
  try {
    if (!is_pass) take_back_final_passes(state);
    if (mover ? !state.finished() && state.to_move() != mover : !is_pass && must_pass(state)) {
      const std::optional<Action> pass = find_step(state, "pass");
      if (!pass) throw InputError(fmt::format("it is {}'s turn", name_of(state.to_move())));
      state.play(*pass);
      if (!is_pass) take_back_final_passes(state);
    }
    if (!is_pass || !state.finished()) state.play(parse_step(state, is_pass ? "pass" : name));
  } catch (const InputError&) {
    state.rewind(kept);
    for (const Action action : last) state.play(action);
    throw;
  }
}

std::optional<std::array<std::int64_t, 2>> parse_score(std::string_view word) {
  const std::size_t dash = word.find_first_of("-:");
  if (dash == std::string_view::npos) return std::nullopt;
  const auto first = parse_integer(word.substr(0, dash));
  const auto second = parse_integer(word.substr(dash + 1));
  if (!first || !second || *second < 0) return std::nullopt;
  return std::array{*first, *second};
}

std::vector<std::string> legal_step_names(const State& state) {
  std::vector<std::string> names;
  for (const Action action : state.legal_actions()) names.push_back(state.step_name(action));
  std::ranges::sort(names);
  return names;
}

std::optional<std::string> given_start(State state) {
  state.rewind(0);
  return state.text() == State(state.game()).text() ? std::nullopt : std::optional(state.text());
}

std::vector<Action> played_actions(const State& state) {
  std::vector<Action> actions(state.steps());
  for (int step = 0; step < state.steps(); ++step) actions[step] = state.action_at(step);
  return actions;
}

std::vector<std::string> played_step_names(const State& state) {
  State first = state;
  first.rewind(0);
  return line_names(std::move(first), played_actions(state));
}

State replayed_in(const Game& game, const State& state) {
  const std::optional<std::string> start = given_start(state);
  State replayed = start ? State(game, *start) : State(game);
  play_steps(replayed, played_step_names(state));
  return replayed;
}

std::vector<std::string> line_names(State state, const std::vector<Action>& actions) {
  std::vector<std::string> names;
  for (const Action action : actions) {
    names.push_back(state.step_name(action));
    state.play(action);
  }
  return names;
}

std::string describe(const Result& result, std::optional<double> margin) {
  if (result.winner && margin)
    return fmt::format("{} wins by {} ({})", name_of(*result.winner), std::abs(*margin),
                       result.reason);
  if (!result.winner) return fmt::format("draw ({})", result.reason);
  return fmt::format("{} wins ({}, {} point{})", name_of(*result.winner), result.reason,
                     result.points, result.points == 1 ? "" : "s");
}

}  // namespace orbital
