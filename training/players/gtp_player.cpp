#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/go_customs.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "training/players/engine_process.hpp"

namespace orbital {
namespace {

/// Unlike `genmove`, this command captures dead stones before passing. Orbital would count them.
constexpr const char* kCleanUp = "kgs-genmove_cleanup";

/// GTP can place stones, but cannot set a ko or a pass just made. Such a position is therefore sent
/// as the one before it, and the step from there.
State with_last_step(const State& start) {
  const PositionText text = start.position_text();
  if (text.phase == "play") return start;
  const std::vector<std::string> names = start.game().offers().cell_names;
  const std::size_t size = text.rows.size();
  const std::size_t ko = std::ranges::find(names, split(text.phase, ':').back()) - names.begin();
  for (std::size_t last = 0; last <= names.size(); ++last) {
    PositionText before{text.rows, opponent(text.side), "play"};
    if (last < names.size()) before.rows[last / size][last % size] = '.';
    if (ko < names.size()) before.rows[ko / size][ko % size] = name_of(text.side).front();
    try {
      State state(start.game(), before.str());
      state.play(parse_step(state, last < names.size() ? names[last] : "pass"));
      if (state.text() == start.text()) return state;
    } catch (const InputError&) {
      continue;  // No legal step leads here from that board.
    }
  }
  throw InputError("GTP cannot set up " + quote(start.text()) + ": no legal step leads to it");
}

class GtpPlayer final : public Player {
 public:
  GtpPlayer(EngineCommand command, const Game& game)
      : engine_(std::move(command)), offers_(game.offers()) {
    start();
    set_up(State(game));
  }

  void new_game(std::uint64_t /*seed*/) override { shown_.reset(); }

  Action choose(const State& state) override {
    if (!is_go() && must_pass(state)) return state.legal_actions()[0];
    start();

    show(state);
    const std::string step =
        demand(fmt::format("{} {}", cleans_up_ ? kCleanUp : "genmove", name_of(state.to_move())));
    if (lower_case(step) == "resign") throw Resignation(engine_.title() + " resigns");
    if (is_go() && !cleans_up_ && lower_case(step) == "pass") expect_no_dead_enemies(state);

    const Action action = engine_.legal_step(state, step);
    shown_->play(action);
    return action;
  }

 private:
  struct Answer {
    bool is_success;
    std::string text;
  };

  bool is_go() const { return offers_.sgf_number == 1; }

  /// An answer starts with `=` or `?`, and ends with an empty line.
  Answer ask(const std::string& command) {
    engine_.send(command);
    const Stopwatch clock;
    const std::string duty = "answer " + split_words(command)[0];
    std::string line;
    while (!line.starts_with('=') && !line.starts_with('?')) line = engine_.receive(duty, clock);
    for (std::string more; !trim(more = engine_.receive(duty, clock)).empty();) line += ' ' + more;
    return {line[0] == '=', std::string(trim(line.substr(1)))};
  }

  std::string demand(const std::string& command) {
    const Answer answer = ask(command);
    if (!answer.is_success)
      engine_.forfeit("refused " + quote(command) + " with " + quote(answer.text));
    return answer.text;
  }

  /// An engine that passes and leaves dead stones to be taken off would lose games that it has won.
  void expect_no_dead_enemies(const State& state) {
    const Answer dead = ask("final_status_list dead");
    if (!dead.is_success)
      return warn(engine_.title() + " passes, and any dead stones that it leaves count as alive");
    const std::string cells = join(state.position_text().rows, "");
    for (const std::string& point : split_words(lower_case(dead.text))) {
      const std::size_t cell =
          std::ranges::find(offers_.cell_names, point) - offers_.cell_names.begin();
      if (cell >= cells.size() || cells[cell] != name_of(opponent(state.to_move())).front())
        continue;
      throw InputError(
          fmt::format("{} passes and leaves dead stones, which count as alive here; it needs {}, "
                      "or an option that makes it capture them",
                      engine_.title(), kCleanUp));
    }
  }

  void start() {
    engine_.start_if_needed([this] {
      shown_.reset();
      cleans_up_ = ask(std::string("known_command ") + kCleanUp).text == "true" && is_go();
    });
  }

  void set_up(const State& start) {
    const Game& game = start.game();
    if (!is_go() && given_start(start))
      throw InputError("GTP cannot set up a position of Othello; give its steps from the start");
    const State given = with_last_step(start);
    State stones = given;
    stones.rewind(0);
    const std::string cells = is_go() ? join(stones.position_text().rows, "") : "";
    before_play([&] {
      if (!ask(fmt::format("boardsize {}", game.layout().rows)).is_success)
        throw InputError(engine_.title() + " cannot play " + game.name());
      demand("clear_board");
      if (is_go()) demand(fmt::format("komi {}", komi_of(game)));
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cells[cell] != '.')
          demand(fmt::format("play {} {}", cells[cell], offers_.cell_names[cell]));
      }
      relay_steps(stones, given);
    });
  }

  /// Sends the steps from `shown` to `state`. Othello's engines are not told of passes.
  void relay_steps(State& shown, const State& state) {
    while (shown.steps() < state.steps()) {
      const Action action = state.action_at(shown.steps());
      if (is_go() || !must_pass(shown))
        demand(fmt::format("play {} {}", name_of(shown.to_move()), shown.step_name(action)));
      shown.play(action);
    }
  }

  /// Brings the engine's board to `state`.
  void show(const State& state) {
    if (!shown_ || !state.continues(*shown_)) {
      shown_ = state;
      shown_->rewind(0);
      set_up(*shown_);
    }
    relay_steps(*shown_, state);
  }

  EngineProcess engine_;
  GameOffers offers_;
  bool cleans_up_ = false;
  /// Mirrors the engine's board.
  std::optional<State> shown_;
};

}  // namespace

OutsideEngine gtp_engine(PlayerName& name) {
  // The engine's own arguments set its thinking time, so the timeout must cover that time.
  const EngineCommand command = EngineCommand::read(name, 120);
  const auto make = [command](const Game& game) -> PlayerFactory {
    if (game.offers().sgf_number == 0)
      throw InputError("GTP is for Go and Othello, not " + game.name() + "; use ugi:cmd=PROGRAM");
    return [command, &game] { return std::make_unique<GtpPlayer>(command, game); };
  };
  return {command.words, make};
}

}  // namespace orbital
