#include "tools/terminal/terminal_game.hpp"

#include <random>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/playout.hpp"
#include "core/records/record_files.hpp"
#include "core/records/sgf.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/output_file.hpp"
#include "core/support/text.hpp"
#include "tools/terminal/views.hpp"
#include "training/arena/go_ending.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

constexpr std::size_t kHints = 3;
constexpr const char* kHelp = "Type a step, or: steps, hint, undo, save FILE, resign, quit.";

/// Hints should be good however weak the opponent is set.
PlayerSpec adviser_for(const PlayerSpec& opponent) {
  PlayerSpec spec = opponent.model() ? opponent : rollout_player();
  spec.search().simulations = 10'000;
  return spec;
}

class TerminalGame {
 public:
  explicit TerminalGame(const PlayRequest& request)
      : state_(request.position.unfinished_state(own_game(request.opponent))),
        person_(request.side.value_or(first_mover(state_.game()))),
        // The usual seed would give every game the same rolls.
        dice_(dice_seed(request.compute.given_seed.value_or(std::random_device()()))) {
    const Compute& compute = request.compute;
    const PlayerSpec spec = resolve(request.opponent, &state_.game(), compute);
    const Resources each = compute.resources(1, 2);
    player_ = player_factory(spec, state_.game(), each)();
    player_->new_game(compute.seed());
    player_name_ = spec.name;
    adviser_ =
        analyst_factory(adviser_for(spec), state_.game(), each, compute.seed())(compute.threads);
    if (is_go(state_.game())) go_ending_.emplace(state_.game(), spec);
    if (request.out) save_to(*request.out);
  }

  void play() {
    print_line(fmt::format("You play {} against {}. {}", name_of(person_), printable(player_name_),
                           kHelp));
    LineReader input("-");
    std::string shown;
    for (reply(); !result(); reply()) {
      if (std::exchange(shown, state_.text()) != state_.text()) print("\n" + position_view(state_));
      print("> ");
      const std::optional<LineReader::Line> line = input.next();
      try {
        if (!line || !handle_line(line->text)) break;
      } catch (const InputError& error) {
        print_line(error.what());
      }
    }
    if (go_ending_ && state_.finished()) count(input);
    say_goodbye();
  }

 private:
  std::optional<Result> result() const { return conceded_ ? conceded_ : state_.result(); }

  void save_to(const Path& file) {
    if (file_ && file_->path() == file) return save();
    std::unique_ptr<OutputFile> output = text_output(file);
    expect_recordable(file, state_);
    output->keep_line(record_line(file, record()));
    file_ = std::move(output);
  }

  void save() const {
    if (file_) file_->keep_line(record_line(file_->path(), record()));
  }

  GameRecord record() const {
    GameRecord record{state_, {player_name_, player_name_}, conceded_};
    record.players[index_of(person_)] = "human";
    if (!dead_.empty()) write_count(record, dead_);
    return record;
  }

  void reply() {
    save();
    while (!result() && (state_.to_move() != person_ || state_.is_chance())) {
      if (state_.is_chance()) {
        const Action outcome = dice_.roll(state_);
        print_line(
            fmt::format("{} rolls {}", name_of(state_.to_move()), state_.step_name(outcome)));
        state_.play(outcome);
        save();
        continue;
      }
      try {
        const auto choose = [&](const State& state) { return player_->choose(state); };
        const Action action =
            follows_pass(state_) ? go_ending_->reply_to_pass(state_, choose) : choose(state_);
        if (player_->gives_up()) throw Resignation("the player resigns");
        print_line(fmt::format("{} plays {}", name_of(state_.to_move()), state_.step_name(action)));
        state_.play(action);
      } catch (const Forfeit& forfeit) {
        conceded_ = forfeit.concede_to(person_);
      }
      save();
    }
  }

  /// Shows Go's count without the dead stones, until the person has no more to correct.
  void count(LineReader& input) {
    dead_ = go_ending_->dead_stones(state_);
    for (bool is_agreed = false; !is_agreed;) {
      save();
      const State counted = without_stones(state_, dead_);
      print(fmt::format(
          "\n{}\ndead stones: {}\n{} {}\nName a stone to change its group, or type done.\n> ",
          state_.drawing(), dead_.empty() ? "none" : join(names_of(state_.game(), dead_), " "),
          counted.remarks().standing, describe(*counted.result(), counted.margin())));
      const std::optional<LineReader::Line> line = input.next();
      is_agreed = !line || lower_case(line->text) == "done" || lower_case(line->text) == "quit";
      try {
        if (!is_agreed) toggle_chain(state_, cell_named(state_.game(), line->text), dead_);
      } catch (const InputError& error) {
        print_line(error.what());
      }
    }
  }

  /// Returns false if the person leaves.
  bool handle_line(const std::string& line) {
    const std::string word = lower_case(split_words(line).front());
    if (word == "quit" || word == "exit") return false;
    if (word == "help" || word == "?") {
      print_line(kHelp);
    } else if (word == "steps" || word == "moves") {
      print_line("legal steps: " + join(legal_step_names(state_), " "));
    } else if (word == "hint") {
      print(analysis_view(state_, adviser_(state_), kHints));
    } else if (word == "undo") {
      undo();
    } else if (word == "resign") {
      conceded_ = Result::win(opponent(person_), "resigned");
    } else if (word == "save") {
      const Path named = trim(std::string_view(line).substr(word.size()));
      const Path usual = file_ ? file_->path() : "games.jsonl";
      save_to(named.empty() ? usual : named);
      print_line("saved in " + printable(file_->path().string()));
    } else {
      take_steps(split_words(line, ","));
    }
    return true;
  }

  /// A whole turn may be typed on one line, so all of the steps are played or none.
  void take_steps(const std::vector<std::string>& names) {
    State next = state_;
    for (const std::string& name : names) {
      if (!next.finished() && (next.to_move() != person_ || next.is_chance()))
        throw InputError("your turn is over before " + quote(name));
      next.play(parse_step(next, name));
    }
    state_ = std::move(next);
  }

  /// Goes back to before the person's last step.
  void undo() {
    for (State earlier = state_; earlier.steps() > first_step_;) {
      earlier.undo();
      if (earlier.to_move() == person_ && !earlier.is_chance())
        return state_.rewind(earlier.steps());
    }
    throw InputError("there is no step of yours to take back");
  }

  void say_goodbye() const {
    print("\n");
    if (conceded_) print_line("game over: " + describe(*conceded_));
    if (state_.finished())
      print(position_view(dead_.empty() ? state_ : without_stones(state_, dead_)));
    if (state_.steps() > 0) print_line("steps: " + join(played_step_names(state_), " "));
    if (file_) print_line("saved in " + printable(file_->path().string()));
  }

  State state_;
  int first_step_ = state_.steps();
  Side person_;
  Dice dice_;
  std::unique_ptr<Player> player_;
  std::string player_name_;
  Analyst adviser_;
  /// A resignation or a forfeit sets this result.
  std::optional<Result> conceded_;
  std::optional<GoEnding> go_ending_;
  Cells dead_;
  std::unique_ptr<OutputFile> file_;
};

}  // namespace

void play_in_terminal(const PlayRequest& request) { TerminalGame(request).play(); }

}  // namespace orbital
