#include "training/learn.hpp"

#include <fmt/format.h>

#include "core/support/figures.hpp"
#include "tools/cli/common_options.hpp"

namespace orbital {
namespace {

std::string held_out_view(const LearnResult& result) {
  if (!result.held_out) return "There were too few games to hold any out.";
  const auto& [accuracy, policy_loss, value_loss] = *result.held_out;
  return fmt::format(
      "In {} held-out games, its first choice is the record's in {} of positions.\nHeld-out policy "
      "loss {:.4f}{}, after {:.1f} s of CPU time.",
      result.held_out_games, percent(accuracy), policy_loss,
      value_loss ? fmt::format(", value loss {:.4f}", *value_loss) : "", result.cpu_seconds);
}

std::string learn_view(const LearnResult& result) {
  return fmt::format(
      "{} games and {} positions, {} games skipped; {:.1f} passes in {}. The model is {}\n{}\n",
      result.games, result.positions, result.skipped, result.passes, clock_time(result.seconds),
      printable(result.folder), held_out_view(result));
}

void add_file_or_override(LearnRequest& request, const std::string& word) {
  if (std::error_code ignored;
      word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored)) {
    request.overrides.emplace_back(word);
  } else {
    request.files.emplace_back(word);
  }
}

}  // namespace

ExitStatus learn_command(Arguments& arguments) {
  LearnRequest request;
  arguments.describe("learn games.jsonl network.blocks=4 --out runs/learned",
                     "The keys are those of `train`, but for selfplay, evaluation, checkpoints, "
                     "network.growth and "
                     "cpu_minutes. generations counts\npasses over the games.\n");
  arguments.positional("FILE", Arguments::Count::Any,
                       "Files of games, or folders of them; and KEY=VALUE",
                       [&](const std::string& word) { add_file_or_override(request, word); });
  arguments.text("--out", "DIR", request.out, "The model's folder");
  arguments.text("--init", "PLAYER", request.init, "Start from this model's weights");
  declare_minutes(arguments, request.overrides, "Take at most this long");
  declare_game(arguments, request.game_name);
  declare_long_job(arguments, request);
  const bool json = parse_with_json(arguments);

  return print_result(learn(request), json, learn_view);
}

}  // namespace orbital
