#include "core/notation.hpp"

#include <algorithm>
#include <cctype>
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

Action parse_step(const State& state, std::string_view name) {
  if (state.finished()) {
    throw InputError(
        fmt::format("{} comes after the game's end: {}", quote(name), describe(*state.result())));
  }
  const ActionList legal = state.legal_actions();
  for (const Action action : legal) {
    if (state.step_name(action) == name) return action;
  }
  const std::string wanted = plain_step(name);
  for (const Action action : legal) {
    if (plain_step(state.step_name(action)) == wanted) return action;
  }
  throw InputError(fmt::format("{} is not legal in '{}'\nlegal steps: {}", quote(name),
                               state.text(), join(legal_step_names(state), " ")));
}

namespace {

/// A step ends where a letter follows a digit.
std::vector<std::string> steps_of_transcripts(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const std::string& word : words) {
    names.emplace_back();
    for (const unsigned char c : word) {
      if (std::isalpha(c) != 0 && !names.back().empty() && std::isdigit(names.back().back()) != 0)
        names.emplace_back();
      names.back() += static_cast<char>(c);
    }
  }
  return names;
}

}  // namespace

Side read_side(std::string_view what, std::string_view text) {
  return static_cast<Side>(read_choice(what, text, {"white", "black", "w", "b"}) % 2);
}

void expect_unfinished(const State& state) {
  if (state.finished())
    throw InputError("the game is over: " + describe(*state.result(), state.margin()));
}

bool must_pass(const State& state) {
  const ActionList legal = state.legal_actions();
  return legal.size() == 1 && state.step_name(legal[0]) == "pass";
}

void play_steps(State& state, const std::vector<std::string>& words) {
  const bool has_transcripts = !words.empty() && state.game().offers().has_transcripts;
  const std::vector<std::string> names = has_transcripts ? steps_of_transcripts(words) : words;
  for (std::size_t i = 0; i < names.size(); ++i) {
    try {
      if (has_transcripts && must_pass(state) && plain_step(names[i]) != "pass")
        state.play(parse_step(state, "pass"));
      state.play(parse_step(state, names[i]));
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", i + 1, error.what()));
    }
  }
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
