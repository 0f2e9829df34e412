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

/// Gives each command's number of arguments.
const std::map<std::string, std::size_t>& gtp_commands() {
  static const std::map<std::string, std::size_t> all{{"protocol_version", 0},
                                                      {"name", 0},
                                                      {"version", 0},
                                                      {"known_command", 1},
                                                      {"list_commands", 0},
                                                      {"quit", 0},
                                                      {"boardsize", 1},
                                                      {"clear_board", 0},
                                                      {"komi", 1},
                                                      {"play", 2},
                                                      {"genmove", 1},
                                                      {"kgs-genmove_cleanup", 1},
                                                      {"undo", 0},
                                                      {"time_settings", 3},
                                                      {"time_left", 3},
                                                      {"final_score", 0},
                                                      {"showboard", 0}};
  return all;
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

std::string GtpEngine::run(const std::string& command, const Words& words) {
  const auto side = [&] { return read_side("syntax error: a colour", words[0]); };
  const auto time = [&](int i) {
    return read_number("syntax error: a time or a count", words[i], 0, 1e9);
  };
  if (command == "protocol_version") return "2";
  if (command == "name") return "Orbital";
  if (command == "version") return ORBITAL_VERSION;
  if (command == "known_command") return gtp_commands().contains(words[0]) ? "true" : "false";
  if (command == "final_score") return final_score();
  if (command == "showboard") return "\n" + state_.drawing().substr(0, state_.drawing().size() - 1);
  // The engine counts every stone as alive, so it passes only if it wins on the board.
  if (command == "genmove" || command == "kgs-genmove_cleanup") return generate(side());
  if (command == "list_commands") {
    Words names;
    for (const auto& [name, arguments] : gtp_commands()) names.push_back(name);
    return join(names, "\n");
  }

  if (command == "quit") has_quit_ = true;
  if (command == "play") play({side(), words[1]});
  if (command == "time_left") clocks_[index_of(side())].set_left(time(1), time(2));
  if (command == "time_settings") {
    for (GtpClock& clock : clocks_) clock.set_rules(time(0), time(1), time(2));
  }
  if (command == "boardsize") {
    failing_with("unacceptable size", [&] {
      set_option("size", std::to_string(read_integer("the size", words[0], 1, 25)));
    });
  }
  if (command == "boardsize" || command == "clear_board") {
    for (GtpClock& clock : clocks_) clock.new_game();
    replay({});
  }
  if (command == "komi" && is_go()) {
    set_option("komi", fmt::format("{}", read_number("syntax error: komi", words[0], -1000, 1000)));
    replay(moves_);
  }
  if (command == "undo") {
    if (moves_.empty()) throw InputError("cannot undo");
    replay({moves_.begin(), moves_.end() - 1});
  }
  return "";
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
    if (words.empty() || !gtp_commands().contains(words[0])) throw InputError("unknown command");
    if (words.size() != gtp_commands().at(words[0]) + 1) throw InputError("syntax error");
    return fmt::format("={} {}\n\n", id, run(words[0], {words.begin() + 1, words.end()}));
  } catch (const InputError& error) {
    return fmt::format("?{} {}\n\n", id, replace_all(error.what(), "\n", "; "));
  }
}

void GtpEngine::set_option(const std::string& key, const std::string& value) {
  const Game& game = with_option(*game_, key, value);
  if (&game != game_) playing_ = EnginePlayer(named_, game, compute_);
  game_ = &game;
}

void GtpEngine::replay(std::vector<Move> moves) {
  state_ = State(*game_);
  moves_ = std::move(moves);
  for (const Move& move : std::exchange(moves_, {})) play(move);
}

// In Go, a controller may place handicap stones in a row, or play on after the end.
State GtpEngine::with_turn_for(Side side) const {
  State state = state_;
  if (!is_go() && state.to_move() != side && must_pass(state)) state.play(state.legal_actions()[0]);
  if (!is_go() || (state.to_move() == side && !state.finished())) return state;
  return {*game_, PositionText{state.position_text().rows, side, "play"}.str()};
}

void GtpEngine::play(const Move& move) {
  State state = with_turn_for(move.side);
  if (state.to_move() != move.side) throw InputError("illegal move");
  state.play(failing_with("illegal move", [&] { return parse_step(state, move.step); }));
  state_ = std::move(state);
  moves_.push_back(move);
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

void speak_gtp(const PlayerChoice& player, const Game& game, const Compute& compute,
               LineReader&& input) {
  GtpEngine engine(player, game, compute);
  const auto answer = [&](const LineReader::Line& line) {
    print(engine.answer(line.text));
    return !engine.has_quit();
  };
  input.visit(answer, [](const std::string& cause) { print("? " + cause + "\n\n"); });
}

}  // namespace orbital
