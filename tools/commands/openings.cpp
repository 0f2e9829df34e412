#include <fmt/format.h>

#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "tools/cli/common_options.hpp"
#include "training/arena/best_model.hpp"
#include "training/arena/doubt.hpp"
#include "training/arena/match.hpp"

namespace orbital {
namespace {

class OpeningsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Write different openings whose result is most in doubt",
                       "openings runs/neutron --count 200 --out book.jsonl");
    arguments.positional(
        "PLAYER", Arguments::Count::Optional,
        "The model that judges them, or mcts (default: best, if the game has a model)",
        Arguments::store_in(player_));
    arguments.integer("--count", count_, 1, 1'000'000, "How many (default 100)");
    arguments.text("--out", "FILE", file_, "Write them here, not to standard output");
    position_.declare(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    if (json_ && !file_)
      throw InputError("--json and the openings would both print: give --out a file");
    PlayerSpec judge = parse_player(player_.value_or("best"));
    if (!judge.search)
      throw InputError(quote(judge.name) + " gives no values to judge by; name a model or mcts");
    if (judge.search->simulations || judge.search->milliseconds)
      warn("the judge's sims= and ms= have no effect on openings");
    const State start = position_.unfinished_state(judge.own_game());
    if (player_ || !available_models("runs", start.game()).empty())
      judge = ready_to_play(judge, start.game(), compute_.for_a_match());
    if (judge.model) expect_fits(*judge.model, start.game());
    const std::string file = file_.value_or("");
    expect_recordable(file, start);
    const auto writer = text_output(file_, {judge.model_file, position_.record.value_or("")});

    const std::vector<Opening> openings =
        openings_in_doubt(start, judge.model ? Judges{judge.model} : Judges{},
                          {count_, compute_.seed(), compute_.threads});
    std::string lines;
    for (const Opening& opening : openings) {
      const State state = opening.state(start.game());
      lines += (is_sgf(file) ? record_line(file, {state}) : json_line(opening_json(state))) + '\n';
    }
    writer ? writer->replace(lines) : print(lines);

    if (std::ssize(openings) < count_)
      warn(fmt::format("only {} different openings were found", openings.size()));
    if (file_) {
      print_line(json_
                     ? json_line({{"openings", openings.size()},
                                  {"file", *file_},
                                  {"game", start.game().name()}})
                     : fmt::format("wrote {} openings to {}", openings.size(), printable(*file_)));
    }
    return Done;
  }

 private:
  std::optional<std::string> player_;
  int count_ = 100;
  std::optional<std::string> file_;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer openings_command() { return std::make_unique<OpeningsCommand>(); }

}  // namespace orbital
