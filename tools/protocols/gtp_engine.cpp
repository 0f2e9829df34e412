#include "tools/protocols/gtp_engine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kAnyNumber = 100'000;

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

Side colour_in(const std::string& word) { return read_side("syntax error: a colour", word); }

double time_in(const std::string& word) {
  return read_number("syntax error: a time or a count", word, 0, 1e9);
}

int count_in(const std::string& word) {
  return static_cast<int>(read_integer("syntax error: a count", word, 0, kAnyNumber));
}

/// Black's handicap stones count as area, and most rules give White those points back.
int compensation(const std::string& rules, int handicap) {
  if (rules == "new_zealand") return 0;
  return rules == "aga" ? std::max(0, handicap - 1) : handicap;
}

}  // namespace

GtpEngine::GtpEngine(PlayerChoice named, const Game& game, Compute compute, Send send)
    : named_(std::move(named)),
      compute_(std::move(compute)),
      send_(std::move(send)),
      board_(State(game)) {
  if (game.offers().sgf_number == 0)
    throw InputError("GTP is for Go and Othello, not " + game.name() + "; use --protocol ugi");
  playing_.emplace(named_, game, compute_);
  if (is_go(game)) komi_ = komi_of(game);
  add_basic_commands();
  add_setup_commands();
  add_handicap_commands();
  add_playing_commands();
  add_clock_commands();
  add_scoring_commands();
  add_analysis_commands();
}

template <class Run>
void GtpEngine::add(const std::string& name, IntegerRange arguments, Run run) {
  commands_[name] = {arguments, [run](const Words& words) -> std::string {
                       if constexpr (std::is_void_v<decltype(run(words))>) {
                         run(words);
                         return "";
                       } else {
                         return run(words);
                       }
                     }};
}

void GtpEngine::add_basic_commands() {
  add("protocol_version", {0, 0}, [](const Words&) { return "2"; });
  add("name", {0, 0}, [](const Words&) { return "Orbital"; });
  add("version", {0, 0}, [](const Words&) { return ORBITAL_VERSION; });
  add("quit", {0, 0}, [this](const Words&) { has_quit_ = true; });
  add("known_command", {1, 1},
      [this](const Words& words) { return commands_.contains(words[0]) ? "true" : "false"; });
  add("list_commands", {0, 0}, [this](const Words&) {
    Words names;
    for (const auto& [name, command] : commands_) names.push_back(name);
    return join(names, "\n");
  });
  add("showboard", {0, 0}, [this](const Words&) {
    const std::string drawing = board_.state().drawing();
    return "\n" + drawing.substr(0, drawing.size() - 1);
  });
}

void GtpEngine::add_setup_commands() {
  add("list_games", {0, 0}, [this](const Words&) {
    if (own_game(named_) == nullptr) return "Go\nOthello";
    return is_go(board_.game()) ? "Go" : "Othello";
  });
  add("set_game", {1, 1}, [this](const Words& words) {
    failing_with("unsupported game", [&] {
      const bool wants_go = read_choice("the game", words[0], {"go", "othello", "reversi"}) == 0;
      if (wants_go == is_go(board_.game())) return new_game(State(board_.game()));
      new_game(State(find_game(wants_go ? "go" : "othello")));
    });
  });
  add("boardsize", {1, 1}, [this](const Words& words) {
    failing_with("unacceptable size", [&] {
      new_game(State(with_option(board_.game(), "size", std::to_string(count_in(words[0])))));
    });
  });
  add("clear_board", {0, 0}, [this](const Words&) { new_game(State(board_.game())); });
  add("komi", {1, 1}, [this](const Words& words) {
    komi_ = read_number("syntax error: komi", words[0], -1e9, 1e9);
    set_board(board_);
  });
  add("kgs-rules", {1, 1}, [this](const Words& words) {
    rules_ = lower_case(words[0]);
    set_board(board_);
  });
  add("loadsgf", {1, 2}, [this](const Words& words) {
    return failing_with("cannot load file", [&] { return load_sgf(words); });
  });
}

void GtpEngine::add_handicap_commands() {
  const auto expect_count = [this](std::size_t stones, int most, const char* refusal) {
    if (!is_go(board_.game())) throw InputError("only Go has handicap stones");
    if (stones < 2 || std::cmp_greater(stones, most)) throw InputError(refusal);
  };
  const auto place = [=, this](const std::string& count, int most) {
    expect_count(count_in(count), most, "invalid number of stones");
    return place_handicap(handicap_cells(board_.game().layout().rows, count_in(count)));
  };
  add("fixed_handicap", {1, 1}, [=, this](const Words& words) {
    return place(words[0], most_fixed_handicap(board_.game().layout().rows));
  });
  add("place_free_handicap", {1, 1}, [=, this](const Words& words) {
    return place(words[0], board_.game().layout().cells() - 1);
  });
  add("set_free_handicap", {0, kAnyNumber}, [=, this](const Words& words) {
    Cells cells;
    for (const std::string& word : words)
      cells.insert(
          failing_with("bad vertex list", [&] { return cell_named(board_.game(), word); }));
    expect_count(cells.size() == words.size() ? cells.size() : 0,
                 board_.game().layout().cells() - 1, "bad vertex list");
    place_handicap({cells.begin(), cells.end()});
  });
}

void GtpEngine::add_playing_commands() {
  add("play", {2, 2}, [this](const Words& words) { play_all(words); });
  add("gogui-play_sequence", {0, kAnyNumber}, [this](const Words& words) { play_all(words); });
  for (const auto& [name, dead] :
       {std::pair{"genmove", DeadStones::Agreed}, {"kgs-genmove_cleanup", DeadStones::Captured}}) {
    add(name, {1, 1}, [this, how = dead](const Words& words) {
      return play_chosen(colour_in(words[0]), choose(colour_in(words[0]), how));
    });
  }
  add("reg_genmove", {1, 1},
      [this](const Words& words) { return choose(colour_in(words[0]), DeadStones::Agreed); });
  for (const char* name : {"undo", "gg-undo"}) {
    add(name, {0, 1}, [this](const Words& words) {
      const std::size_t count = words.empty() ? 1 : count_in(words[0]);
      if (count > board_.moves().size()) throw InputError("cannot undo");
      board_ = board_.replayed(board_.game(), board_.moves().size() - count);
    });
  }
}

void GtpEngine::add_clock_commands() {
  const auto set_rules = [this](double main_seconds, double period_seconds, double stones) {
    for (GtpClock& clock : clocks_) clock.set_rules(main_seconds, period_seconds, stones);
  };
  add("time_settings", {3, 3}, [=](const Words& words) {
    set_rules(time_in(words[0]), time_in(words[1]), time_in(words[2]));
  });
  add("kgs-time_settings", {1, 4}, [=](const Words& words) {
    const auto time = [&](std::size_t i) { return time_in(i < words.size() ? words[i] : ""); };
    const int kind = read_choice("syntax error: the kind of time", words[0],
                                 {"none", "absolute", "byoyomi", "canadian"});
    if (kind == 0) return set_rules(0, 1, 0);
    if (kind == 1) return set_rules(time(1), 0, 0);
    // One period of byo-yomi is Canadian overtime with one stone.
    set_rules(time(1), time(2), kind == 2 ? 1 : time(3));
  });
  add("time_left", {3, 3}, [this](const Words& words) {
    clocks_[index_of(colour_in(words[0]))].set_left(time_in(words[1]), time_in(words[2]));
  });
  add("cputime", {0, 0}, [](const Words&) { return fmt::format("{:.3f}", process_cpu_seconds()); });
}

void GtpEngine::add_scoring_commands() {
  add("final_score", {0, 0}, [this](const Words&) { return final_score(); });
  add("final_status_list", {1, 1}, [this](const Words& words) { return final_status(words[0]); });
  add("orbital-ownership", {0, 0}, [this](const Words&) {
    const int size = board_.game().layout().rows;
    std::string rows;
    for (int cell = 0; const float owner : ending().owners(board_.state()))
      rows += fmt::format("{}{:.2f}", cell++ % size == 0 ? '\n' : ' ', owner);
    return rows;
  });
  add("gogui-analyze_commands", {0, 0}, [](const Words&) {
    return "dboard/Ownership/orbital-ownership\nplist/Dead Stones/final_status_list dead\n"
           "string/Final Score/final_score";
  });
}

void GtpEngine::add_analysis_commands() {
  add("lz-analyze", {0, kAnyNumber}, [this](const Words& words) {
    const LiveAnalysisRequest request(words, board_.state().to_move());
    analysing_ = std::jthread([this, request, state = board_.with_turn_for(request.side),
                               searcher = &begin_live_response()](const std::stop_token& stop) {
      try {
        request.run(*searcher, state, {.should_stop = [&] { return stop.stop_requested(); }},
                    send_);
      } catch (const std::exception& error) {
        note(std::string("error: ") + error.what());
      }
    });
  });
  add("lz-genmove_analyze", {0, kAnyNumber}, [this](const Words& words) {
    const LiveAnalysisRequest request(words, board_.state().to_move());
    begin_live_response();
    return "play " + play_chosen(request.side, choose(request.side, DeadStones::Agreed, &request));
  });
}

Searcher& GtpEngine::begin_live_response() {
  if (playing_->searcher == nullptr) throw InputError("this player does not search");
  send_(fmt::format("={}\n", id_));
  is_live_ = true;
  return *playing_->searcher;
}

std::string GtpEngine::answer(const std::string& line) {
  analysing_ = {};
  if (std::exchange(is_live_, false)) send_("\n");
  std::string text = line.substr(0, line.find('#'));
  std::erase_if(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 127; });
  Words words = split_words(text);
  if (words.empty()) return "";
  const bool has_id = words[0].find_first_not_of("0123456789") == std::string::npos;
  id_ = has_id ? words[0] : "";
  if (has_id) words.erase(words.begin());
  std::string result;
  char sign = '=';
  try {
    if (words.empty() || !commands_.contains(words[0])) throw InputError("unknown command");
    const auto& [arguments, run] = commands_.at(words[0]);
    words.erase(words.begin());
    if (std::ssize(words) < arguments.low || std::ssize(words) > arguments.high)
      throw InputError("syntax error");
    result = run(words);
  } catch (const InputError& error) {
    sign = '?';
    result = replace_all(error.what(), "\n", "; ");
  }
  if (analysing_.joinable()) return "";
  return (std::exchange(is_live_, false) ? "" : fmt::format("{}{} ", sign, id_)) + result + "\n\n";
}

/// Gives the board the komi in force, and makes a player for its game if that has changed.
void GtpEngine::set_board(GtpBoard board) {
  if (is_go(board.game())) {
    board = board.replayed(with_komi(board.game(), komi_ + compensation(rules_, board.handicap())),
                           board.moves().size());
  }
  if (&board.game() != &board_.game()) {
    playing_ = EnginePlayer(named_, board.game(), compute_);
    ending_.reset();
  }
  board_ = std::move(board);
}

void GtpEngine::new_game(State start, int handicap) {
  if (is_go(start.game()) && !is_go(board_.game())) komi_ = komi_of(start.game());
  set_board(GtpBoard(std::move(start), handicap));
  for (GtpClock& clock : clocks_) clock.new_game();
  playing_->player->new_game(derive_seed(compute_.seed(), games_begun_++));
}

std::string GtpEngine::place_handicap(const std::vector<int>& cells) {
  if (stones_of(board_.state()).find_first_not_of('.') != std::string::npos)
    throw InputError("board not empty");
  set_board(GtpBoard(handicap_start(board_.game(), cells), static_cast<int>(cells.size())));
  return join(names_of(board_.game(), {cells.begin(), cells.end()}), " ");
}

/// A move's number asks for the position before it. Returns the colour that is then to move.
std::string GtpEngine::load_sgf(const Words& words) {
  const GameRecord record = read_record(LineReader(Path(".") / words[0]), nullptr);
  State state = record.state;
  if (is_go(state.game()) != is_go(board_.game())) throw InputError("it holds another game");
  if (words.size() > 1) state.rewind(std::max(0, count_in(words[1]) - 1));
  const std::vector<std::string> steps = played_step_names(state);
  state.rewind(0);
  const auto handicap = parse_integer(record.tree.fact("HA").value_or("0")).value_or(0);
  GtpBoard board(state, handicap > 1 && given_start(state) ? static_cast<int>(handicap) : 0);
  for (const std::string& step : steps) board.play({board.state().to_move(), step});
  if (is_go(state.game())) komi_ = komi_of(state.game());
  set_board(std::move(board));
  return std::string(name_of(board_.state().to_move()));
}

/// Plays all of the moves, or none.
void GtpEngine::play_all(const Words& colours_and_points) {
  if (colours_and_points.size() % 2 != 0) throw InputError("syntax error");
  GtpBoard board = board_;
  for (std::size_t i = 0; i < colours_and_points.size(); i += 2) {
    const GtpBoard::Move move{colour_in(colours_and_points[i]), colours_and_points[i + 1]};
    failing_with("illegal move", [&] { board.play(move); });
  }
  board_ = std::move(board);
}

std::string GtpEngine::choose(Side side, DeadStones dead, const LiveAnalysisRequest* live) {
  const State state = board_.with_turn_for(side);
  if (state.finished()) return "pass";
  if (state.to_move() != side) throw InputError("it is the other colour's turn");
  const auto think = [&](const State& position) {
    Searcher* searcher = playing_->searcher;
    if (searcher == nullptr) return playing_->player->choose(position);
    SearchLimits limits = searcher->limits();
    if (const auto seconds = clock(side).seconds_for_a_step())
      limits.seconds = std::min(*seconds, limits.seconds.value_or(*seconds));
    live != nullptr ? live->run(*searcher, position, limits, send_)
                    : searcher->think(position, limits);
    return searcher->chosen_action();
  };
  const bool may_end =
      dead == DeadStones::Agreed && is_go(state.game()) && board_.has_opponent_passed(side);
  try {
    const Stopwatch thinking;
    const Action action = may_end ? ending().reply_to_pass(state, think) : think(state);
    clocks_[index_of(side)].spend(thinking.seconds());
    return playing_->player->gives_up() ? "resign" : state.step_name(action);
  } catch (const Forfeit&) {
    return "resign";
  }
}

std::string GtpEngine::play_chosen(Side side, const std::string& step) {
  if (step != "resign") board_.play({side, step});
  return step;
}

const GoEnding& GtpEngine::ending() {
  if (!is_go(board_.game())) throw InputError("only Go has dead stones");
  if (!ending_) ending_.emplace(board_.game(), playing_->spec);
  return *ending_;
}

std::string GtpEngine::final_score() {
  State state = board_.state();
  if (is_go(state.game())) state = without_stones(state, ending().dead_stones(state));
  // A board of Go can be counted at any time, but one of Othello tells nothing before the end.
  if (!state.finished()) throw InputError("cannot score");
  const double margin = state.margin().value_or(0);
  return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'W' : 'B', std::abs(margin));
}

/// Lists a chain on each line. Stones in seki count as alive.
std::string GtpEngine::final_status(const std::string& status) {
  const int wanted = read_choice("syntax error: a status", status, {"alive", "dead", "seki"});
  const Cells dead = ending().dead_stones(board_.state());
  Words lines;
  for (const Cells& chain : chains_of(board_.state())) {
    if (wanted == (dead.contains(*chain.begin()) ? 1 : 0))
      lines.push_back(join(names_of(board_.game(), chain), " "));
  }
  return join(lines, "\n");
}

void speak_gtp(const PlayerChoice& player, const Game& game, const Compute& compute,
               LineReader&& input) {
  GtpEngine engine(player, game, compute);
  const auto answer = [&](const LineReader::Line& line) {
    print(engine.answer(line.text));
    return !engine.has_quit();
  };
  // Any line ends a live analysis, even an empty one.
  input.keep_blank_lines();
  input.visit(answer,
              [&](const std::string& cause) { print(engine.answer("") + "? " + cause + "\n\n"); });
  engine.answer("");
}

}  // namespace orbital
