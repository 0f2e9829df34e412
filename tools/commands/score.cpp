#include <set>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "training/arena/best_model.hpp"
#include "training/arena/suite.hpp"

namespace orbital {
namespace {

std::string kind_of(const SuiteError& error) {
  return fmt::format("{}_to_{}", error.best_outcome > 0 ? "win" : "draw",
                     error.chosen_outcome < 0 ? "loss" : "draw");
}

Json error_json(const Suite& suite, const SuiteError& error) {
  const SuitePosition& position = suite[error.index];
  const State state = position.opening.state(*position.game);
  std::set<std::string> best;
  for (const auto& [action, outcome] : position.outcomes) {
    if (outcome == error.best_outcome) best.insert(state.step_name(action));
  }
  return {{"number", error.index + 1},
          {"game", position.game->name()},
          {"position", state.text()},
          {"kind", kind_of(error)},
          {"chosen", state.step_name(error.chosen)},
          {"best", best}};
}

std::string score_view(const SuiteScore& score, const Json& json) {
  std::string text = fmt::format("{} errors in {} positions: {}\n\n", score.errors.size(),
                                 score.positions, percent(score.error_rate()));
  TextTable kinds({"kind", "errors"}, "<>");
  for (const auto& [kind, count] : json["kinds"].items())
    kinds.add({join(split(kind, '_'), " "), json_line(count)});
  TextTable worst({"#", "position", "chosen", "kind", "best"}, "><<<<");
  for (const Json& error : json["worst"]) {
    worst.add({json_line(error["number"]), error["position"], error["chosen"], error["kind"],
               join(error["best"].get<std::vector<std::string>>(), " ")});
  }
  return text + kinds.str() + (json["worst"].empty() ? "" : "\n" + worst.str());
}

class Score final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Measure a player against solved positions",
                       "score runs/neutron:sims=100 --suite suite.jsonl --worst 5", players_help());
    arguments.positional("PLAYER", Arguments::Count::One, "Who is measured",
                         Arguments::store_in(player_));
    arguments.text("--suite", "FILE", suite_file_,
                   "Solved positions as JSON Lines (default: the game's shipped suite)");
    arguments.integer("--worst", worst_, 0, 1'000'000'000, "List this many of the worst errors");
    position_.declare_game(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const PlayerSpec player = parse_player(player_);
    const Suite suite = load_suite(player.own_game());
    std::set<const Game*> games;
    for (const SuitePosition& position : suite) games.insert(position.game);
    const Resources resources =
        compute_.resources(compute_.threads, static_cast<int>(games.size()));
    ProgressBar bar;
    const SuiteScore score = score_suite(
        suite,
        [&](const Game& game) {
          return player_factory(ready_to_play(player, game, compute_.for_a_match()), game,
                                resources);
        },
        compute_.seed(), compute_.threads, [&] { bar.count(std::ssize(suite), "positions"); });

    const Interval rate = score.error_rate();
    std::map<std::string, int> kinds{{"win_to_draw", 0}, {"win_to_loss", 0}, {"draw_to_loss", 0}};
    Json worst = Json::array();
    for (const SuiteError& error : score.errors) {
      ++kinds[kind_of(error)];
      if (worst.size() < worst_) worst.push_back(error_json(suite, error));
    }
    const Json json{{"positions", score.positions},
                    {"errors", score.errors.size()},
                    {"error_rate", rate.value},
                    {"error_rate_low", rate.low},
                    {"error_rate_high", rate.high},
                    {"kinds", kinds},
                    {"worst", worst}};
    print(json_ ? json_line(json) + '\n' : score_view(score, json));
    return Done;
  }

 private:
  Suite load_suite(const Game* own_game) const {
    if (suite_file_) return read_suite(*suite_file_, position_.game_or(own_game));
    const State start = position_.state(own_game);
    const Game& game = start.game();
    if (std::optional<Suite> shipped = shipped_suite(game)) return *shipped;
    throw InputError("no suite is shipped for " + game.name() + ": give --suite FILE");
  }

  std::string player_;
  std::optional<std::string> suite_file_;
  std::size_t worst_ = 0;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer score_command() { return std::make_unique<Score>(); }

}  // namespace orbital
