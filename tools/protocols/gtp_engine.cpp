#include "tools/protocols/gtp_engine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

Side side_named(const std::string& colour) {
  return static_cast<Side>(
      read_choice("syntax error: a colour", colour, {"white", "black", "w", "b"}) % 2);
}

double clock_number(const std::string& word) {
  return read_number("syntax error: a time or a count", word, 0, 1e9);
}

/// The protocol fixes some failures word for word, so their causes go to standard error.
template <class Work>
auto failing_with(const char* message, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    note(error.what());
    throw InputError(message);
  }
}

}  // namespace

GtpEngine::GtpEngine(PlayerChoice named, const Game& game, Compute compute)
    : named_(std::move(named)), game_(&game), compute_(std::move(compute)), state_(game) {
  if (game.offers().sgf_number == 0)
    throw InputError("GTP is for Go and Othello, not " + game.name() + "; use --protocol ugi");
  playing_.emplace(named_, game, compute_);
}

const std::map<std::string, GtpEngine::Command>& GtpEngine::commands() {
  using Text = std::string;
  const auto generate = [](GtpEngine& engine, const Words& words) {
    return engine.generate(side_named(words[0]));
  };
  static const std::map<std::string, Command> all{
      {"protocol_version", {0, [](GtpEngine&, const Words&) -> Text { return "2"; }}},
      {"name", {0, [](GtpEngine&, const Words&) -> Text { return "Orbital"; }}},
      {"version", {0, [](GtpEngine&, const Words&) -> Text { return ORBITAL_VERSION; }}},
      {"known_command",
       {1,
        [](GtpEngine&, const Words& words) -> Text {
          return commands().contains(words[0]) ? "true" : "false";
        }}},
      {"list_commands",
       {0,
        [](GtpEngine&, const Words&) {
          Words names;
          for (const auto& [name, command] : commands()) names.push_back(name);
          return join(names, "\n");
        }}},
      {"quit",
       {0,
        [](GtpEngine& engine, const Words&) -> Text {
          engine.has_quit_ = true;
          return "";
        }}},
      {"boardsize",
       {1, [](GtpEngine& engine, const Words& words) { return engine.set_size(words[0]); }}},
      {"clear_board", {0, [](GtpEngine& engine, const Words&) { return engine.new_game(); }}},
      {"komi",
       {1, [](GtpEngine& engine, const Words& words) { return engine.set_komi(words[0]); }}},
      {"play",
       {2, [](GtpEngine& engine,
              const Words& words) { return engine.play({side_named(words[0]), words[1]}); }}},
      {"genmove", {1, generate}},
      // The engine counts every stone as alive, so it passes only if it wins on the board.
      {"kgs-genmove_cleanup", {1, generate}},
      {"undo",
       {0,
        [](GtpEngine& engine, const Words&) {
          if (engine.moves_.empty()) throw InputError("cannot undo");
          return engine.replay({engine.moves_.begin(), engine.moves_.end() - 1});
        }}},
      {"time_settings",
       {3,
        [](GtpEngine& engine, const Words& words) {
          const std::array given{clock_number(words[0]), clock_number(words[1]),
                                 clock_number(words[2])};
          for (GtpClock& clock : engine.clocks_) clock.set_rules(given[0], given[1], given[2]);

          return Text();
        }}},
      {"time_left",
       {3,
        [](GtpEngine& engine, const Words& words) {
          engine.clocks_[index_of(side_named(words[0]))].set_left(clock_number(words[1]),
                                                                  clock_number(words[2]));
          return Text();
        }}},
      {"final_score", {0, [](GtpEngine& engine, const Words&) { return engine.final_score(); }}},
      {"showboard",
       {0,
        [](GtpEngine& engine, const Words&) {
          const Text drawing = engine.state_.drawing();
          return "\n" + drawing.substr(0, drawing.size() - 1);
        }}},
  };
  return all;
}

std::string GtpEngine::answer(const std::string& line) {
  std::string text = line.substr(0, line.find('#'));
  std::erase_if(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 127; });
  Words words = split_words(text);
  if (words.empty()) return "";
  std::string id;
  if (words[0].find_first_not_of("0123456789") == std::string::npos) {
    id = words[0];
    words.erase(words.begin());
  }
  try {
    if (words.empty() || !commands().contains(words[0])) throw InputError("unknown command");
    const Command& command = commands().at(words[0]);
    if (words.size() != command.arguments + 1) throw InputError("syntax error");
    return fmt::format("={} {}\n\n", id, command.run(*this, {words.begin() + 1, words.end()}));
  } catch (const InputError& error) {
    return fmt::format("?{} {}\n\n", id, replace_all(error.what(), "\n", "; "));
  }
}

std::string GtpEngine::set_size(const std::string& size) {
  failing_with("unacceptable size", [&] {
    const Game& game =
        with_option(*game_, "size", std::to_string(read_integer("the size", size, 1, 25)));
    if (&game != game_) playing_ = EnginePlayer(named_, game, compute_);
    game_ = &game;
  });
  return new_game();
}

std::string GtpEngine::new_game() {
  for (GtpClock& clock : clocks_) clock.new_game();
  return replay({});
}

std::string GtpEngine::set_komi(const std::string& komi) {
  if (!is_go()) return "";
  const Game& game = with_option(
      *game_, "komi", fmt::format("{}", read_number("syntax error: komi", komi, -1000, 1000)));
  if (&game != game_) playing_ = EnginePlayer(named_, game, compute_);
  game_ = &game;
  return replay(moves_);
}

std::string GtpEngine::replay(std::vector<Move> moves) {
  state_ = State(*game_);
  moves_ = std::move(moves);
  for (const Move& move : std::exchange(moves_, {})) play(move);
  return "";
}

// In Go, a controller may place handicap stones in a row, or play on after the end.
State GtpEngine::with_turn_for(Side side) const {
  State state = state_;
  if (!is_go() && state.to_move() != side && must_pass(state)) state.play(state.legal_actions()[0]);
  if (!is_go() || (state.to_move() == side && !state.finished())) return state;
  return {*game_, PositionText{state.position_text().rows, side, "play"}.str()};
}

std::string GtpEngine::play(const Move& move) {
  State state = with_turn_for(move.side);
  if (state.to_move() != move.side) throw InputError("illegal move");
  state.play(failing_with("illegal move", [&] { return parse_step(state, move.step); }));
  state_ = std::move(state);
  moves_.push_back(move);
  return "";
}

std::string GtpEngine::generate(Side side) {
  const State state = with_turn_for(side);
  if (state.finished()) return "pass";
  if (state.to_move() != side) throw InputError("it is the other colour's turn");
  Action action = 0;
  if (Searcher* searcher = playing_->searcher) {
    SearchLimits limits = searcher->limits();
    if (const auto seconds = clock(side).seconds_for_a_step())
      limits.seconds = std::min(*seconds, limits.seconds.value_or(*seconds));
    const Stopwatch thinking;
    searcher->think(state, limits);
    clocks_[index_of(side)].spend(thinking.seconds());
    action = searcher->chosen_action();
  } else {
    try {
      action = playing_->player->choose(state);
    } catch (const Forfeit&) {
      return "resign";
    }
  }
  play({side, state.step_name(action)});
  return state.step_name(action);
}

std::string GtpEngine::final_score() const {
  // A board of Go can be counted at any time, but one of Othello tells nothing before the end.
  if (!is_go() && !state_.finished()) throw InputError("cannot score");
  const double margin = state_.margin().value_or(0);
  return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'W' : 'B', std::abs(margin));
}

}  // namespace orbital
