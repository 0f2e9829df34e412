#include "training/learn.hpp"

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"
#include "tools/cli/run_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"

namespace orbital {
namespace {

std::string learn_view(const LearnResult& result) {
  return fmt::format(
      "{} games and {} positions, {} games skipped; {:.1f} passes in {}. The model is {}\n{}\n",
      result.games, result.positions, result.skipped, result.passes, clock_time(result.seconds),
      printable(result.folder),
      result.held_out_accuracy
          ? fmt::format(
                "In {} held-out games, its first choice is the record's in {} of positions.",
                result.held_out_games, percent(*result.held_out_accuracy))
          : "There were too few games to hold any out.");
}

class LearnCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Train a model on recorded games", "learn games.jsonl network.blocks=4 --out runs/learned",
        "The keys are those of `train`, but for selfplay, evaluation, network.growth and "
        "cpu_minutes. generations counts\npasses over the games.\n");
    arguments.positional("FILE", Arguments::Count::Any,
                         "Records, SGF, lines of steps, or folders of these; and KEY=VALUE",
                         [this](const std::string& word) { take(word); });
    arguments.text("--out", "DIR", request_.out, "The model's folder");
    arguments.text("--init", "PLAYER", request_.init, "Start from this model's weights");
    declare_minutes(arguments, request_.overrides, "Take at most this long");
    declare_game(arguments, request_.game_name);
    declare_compute(arguments, request_.compute);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    ProgressBar bar;
    request_.on_progress = bar.reporter();
    return print_result(learn(request_), json_, learn_view);
  }

 private:
  void take(const std::string& word) {
    if (std::error_code ignored;
        word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored)) {
      request_.overrides.emplace_back(word);
    } else {
      request_.files.emplace_back(word);
    }
  }

  LearnRequest request_;
  bool json_ = false;
};

}  // namespace

CommandPointer learn_command() { return std::make_unique<LearnCommand>(); }

}  // namespace orbital
