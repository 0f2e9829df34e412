#include "tools/protocols/ugi_engine.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"
#include "search/players/analysis.hpp"
#include "tools/protocols/engine_player.hpp"

namespace orbital {
namespace {

std::string progress_info(std::int64_t nodes, double seconds) {
  return fmt::format("info nodes {} time {:.0f} nps {:.0f}", nodes, 1000 * seconds,
                     static_cast<double>(nodes) / std::max(seconds, 1e-6));
}

std::string score_info(const StepAnalysis& step, const Game& game) {
  if (step.steps_to_end > 0 && step.proven != 0)
    return fmt::format("mate {}", *step.proven * step.steps_to_end);
  const double lead = step.margin ? kMarginWeight * *step.margin / game.layout().margin_range : 0;
  return fmt::format("cp {}", std::lround(1000 * (step.wdl.value() + lead)));
}

void print_lines(const State& state, const Analysis& analysis, int lines) {
  for (int number = 1; number <= std::min<std::int64_t>(lines, std::ssize(analysis.steps));
       ++number) {
    const StepAnalysis& step = analysis.steps[number - 1];
    print_line(fmt::format(
        "{}{} depth {} score {} pv {}", progress_info(analysis.simulations, analysis.seconds),
        lines > 1 ? fmt::format(" multipv {}", number) : "", step.line.size(),
        score_info(step, state.game()), join(line_names(state, step.line), " ")));
  }
}

/// Returns the words after `keyword`, up to `end`.
std::vector<std::string> section(const std::vector<std::string>& words, std::string_view keyword,
                                 std::string_view end = "") {
  const auto first = std::ranges::find(words, keyword);
  if (first == words.end()) return {};
  return {first + 1, std::find(first + 1, words.end(), end)};
}

void inform(const std::string& message) {
  print_line("info string " + printable(join(split(message, '\n'), "; ")));
}

/// Answers commands while another thread searches.
class UgiEngine {
  using Words = std::vector<std::string>;

 public:
  UgiEngine(PlayerChoice named, const Game* game, Compute compute)
      : named_(std::move(named)), compute_(std::move(compute)) {
    if (game == nullptr) return;
    set_game(*game);
    prepare_player();
  }

  /// Lets a search with a limit run to its end.
  ~UgiEngine() { finish_search(); }

  /// Returns false after `quit`.
  bool handle(const std::string& line) {
    const Words words = split_words(line);
    if (words.empty()) return true;
    try {
      dispatch(words[0], {words.begin() + 1, words.end()});
    } catch (const InputError& error) {
      inform(error.what());
      // The controller waits for an answer to `go` and `query`, even if they fail.
      if (words[0] == "go") print_line("bestmove none");
      if (words[0] == "query") print_line("response none");
    }
    return words[0] != "quit";
  }

 private:
  void dispatch(const std::string& command, const Words& rest) {
    if (command == "isready") return print_line("readyok");
    if (command == "stop" || command == "quit") return stop();
    if (command == "query") return answer_query(rest);
    if (command == "ugi") return introduce();
    if (command == "setoption") return set_option(rest);
    if (command == "position") return set_position(rest);
    if (command == "go") return go(rest);
    if (command != "uginewgame") throw InputError("unknown command " + quote(command));
    set_position({"startpos"});
    prepare_player();
    playing_->player->new_game(derive_seed(compute_.seed(), ++games_begun_));
  }

  void introduce() const {
    print(
        fmt::format("id name Orbital {}\nid author The Orbital authors\n"
                    "option name Game type string default {}\n"
                    "option name Threads type spin default {} min 1 max 1024\n"
                    "option name Hash type spin default {} min 1 max 1048576\n"
                    "option name MultiPV type spin default 1 min 1 max 512\nugiok\n",
                    ORBITAL_VERSION, game_ != nullptr ? game_->name() : "<empty>", compute_.threads,
                    compute_.memory_mb));
  }

  void set_option(const Words& words) {
    finish_search();
    const std::string name = lower_case(join(section(words, "name", "value"), " "));
    const std::string value = join(section(words, "value"), " ");
    if (name == "multipv") {
      lines_ = static_cast<int>(read_integer("MultiPV", value, 1, AnalysisOptions::kLines.high));
      return;
    }
    if (name == "game") {
      if (&find_game(value) == game_) return;
      set_game(find_game(value));
    } else if (name == "threads") {
      compute_.threads = static_cast<int>(read_integer("Threads", value, 1, 1024));
    } else if (name == "hash") {
      compute_.memory_mb = read_integer("Hash", value, 1, 1'048'576);
    } else {
      throw InputError("ignoring the unknown option " + quote(name));
    }
    playing_.reset();
    if (game_ != nullptr) prepare_player();
  }

  void set_game(const Game& game) {
    game_ = &game;
    state_.emplace(game);
  }

  void set_position(const Words& words) {
    finish_search();
    state_.reset();
    if (game_ == nullptr)
      throw InputError("no game is named: start with --game, or set the option Game");
    const bool is_start =
        !words.empty() && words[0] == "startpos" && (words.size() == 1 || words[1] == "moves");
    if (!is_start && (words.empty() || words[0] != "fen")) {
      throw InputError(
          "write position startpos, or position fen BOARD SIDE PHASE; then moves STEP...");
    }
    State state = words[0] == "fen" ? State(*game_, join(section(words, "fen", "moves"), " "))
                                    : State(*game_);
    play_steps(state, section(words, "moves"));
    state_ = std::move(state);
  }

  const State& position() const {
    if (!state_) throw InputError("there is no valid position");
    return *state_;
  }

  void answer_query(const Words& words) const {
    const State& state = position();
    const int question =
        read_choice("a query", join(words, " "), {"p1turn", "gameover", "result", "chances"});
    Words chances;
    for (const Action outcome : state.is_chance() ? state.legal_actions() : ActionList())
      chances.push_back(fmt::format("{} {}", state.step_name(outcome), state.probability(outcome)));
    const std::string listed = chances.empty() ? "none" : join(chances, " ");
    const Side first = first_mover(state.game());
    const int outcome = state.finished() ? state.result()->value_for(first) : 2;
    const std::array answers{
        state.to_move() == first ? "true" : "false", state.finished() ? "true" : "false",
        std::array{"p2win", "draw", "p1win", "none"}[outcome + 1], listed.c_str()};
    print_line(std::string("response ") + answers[question]);
  }

  void prepare_player() {
    if (!playing_) playing_.emplace(named_, *game_, compute_);
  }

  void go(const Words& words) {
    finish_search();
    if (position().finished()) throw InputError("the game is over");
    expect_decision(position());
    prepare_player();
    const GoCommand request = parse_go(words, state_->to_move() == first_mover(*game_));
    if (!request.ignored.empty()) inform("go ignores " + quote(join(request.ignored, " ")));
    for (const std::string& name : request.only) parse_step(*state_, name);
    if ((request.limits || !request.only.empty()) && playing_->searcher == nullptr)
      inform("this player takes no limits from go");
    is_infinite_ = request.is_infinite;
    should_stop_ = false;
    thread_ = std::thread([this, request] {
      std::string step = "none";
      try {
        step = state_->step_name(search(request));
      } catch (const std::exception& error) {
        inform(error.what());
      }
      if (request.is_infinite) should_stop_.wait(false);
      print_line("bestmove " + step);
    });
  }

  Action search(const GoCommand& go) {
    const Stopwatch clock;
    if (playing_->searcher == nullptr) {
      const Action action = playing_->player->choose(*state_);
      print_line(progress_info(1, clock.seconds()));
      return action;
    }
    Searcher& searcher = *playing_->searcher;
    const auto show = [&](const Analysis& analysis) { print_lines(*state_, analysis, lines_); };
    const Analysis analysis = analyse(searcher, *state_, go.limits.value_or(searcher.limits()),
                                      {.lines = lines_,
                                       .only = go.only,
                                       .is_thorough = false,
                                       .on_progress = show,
                                       .should_stop = [&] { return should_stop_.load(); }});
    if (lines_ > 1) {
      show(analysis);
      return analysis.steps.front().action;
    }
    // With a temperature, the step that is played need not be the best.
    Analysis chosen = analysis;
    chosen.steps = {
        *std::ranges::find(analysis.steps, searcher.chosen_action(), &StepAnalysis::action)};
    show(chosen);
    return chosen.steps.front().action;
  }

  void stop() {
    should_stop_ = true;
    should_stop_.notify_all();
    if (thread_.joinable()) thread_.join();
  }

  void finish_search() {
    if (is_infinite_) stop();
    if (thread_.joinable()) thread_.join();
  }

  PlayerChoice named_;
  const Game* game_ = nullptr;
  Compute compute_;
  /// There is no state after a position was refused.
  std::optional<State> state_;
  std::optional<EnginePlayer> playing_;
  std::uint64_t games_begun_ = 0;
  int lines_ = 1;
  std::atomic<bool> should_stop_ = false;
  bool is_infinite_ = false;
  std::thread thread_;
};

}  // namespace

void speak_ugi(const PlayerChoice& player, const Game* game, const Compute& compute,
               LineReader&& input) {
  UgiEngine engine(player, game, compute);
  input.visit([&](const LineReader::Line& line) { return engine.handle(line.text); }, inform);
}

}  // namespace orbital
