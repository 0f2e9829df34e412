#include "core/support/input_error.hpp"
#include "tools/terminal/analysis_view.hpp"
#include "tools/terminal/output.hpp"
#include "training/arena/best_model.hpp"
#include "training/batch.hpp"
#include "training/per_game.hpp"
#include "training/players/analysts.hpp"

namespace orbital {
namespace {

class Analyse final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Analyse a position, or review a game",
                       "analyse --game neutron --moves \"a1-a4\" --sims 100000", players_help());
    arguments.positional("PLAYER", Arguments::Count::Optional,
                         "Who analyses (default best:sims=10000)", Arguments::store_in(player_));
    arguments.integer("--sims", simulations_, 0, Search::kMostSimulations,
                      "Simulations, in place of the player's own");
    arguments.flag("--review", reviews_,
                   "Judge every step of --moves, and mark those that lost the most");
    position_.declare(arguments);
    batch_.declare(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const PlayerSpec player = parse_player(player_);
    if (batch_.file) return run_batch(player);
    const State state = position_.state(player.own_game());
    if (reviews_ && state.steps() == 0) {
      throw InputError(
          "--review needs a game: give its steps with --moves or --record, or records with "
          "--batch");
    }
    const Analyst analyst = prepare(player, state.game(), compute_.resources(1))(compute_.threads);
    const Analysis analysis = analyst(state);
    if (json_) {
      Json json = answer_json(analyst, state, analysis);
      json["seconds"] = analysis.seconds;
      print_line(json_line(json));
    } else {
      print(position_view(state) + "\n" +
            (reviews_ ? review_view(state, review(analyst, state))
                      : analysis_view(state, analysis, SIZE_MAX)));
    }
    return Done;
  }

 private:
  AnalystFactory prepare(const PlayerSpec& player, const Game& game,
                         const Resources& resources) const {
    PlayerSpec spec = ready_to_play(player, game, compute_.for_a_match());
    if (simulations_ && (!spec.search || (*simulations_ == 0 && !spec.model))) {
      throw InputError(quote(spec.name) + " cannot take --sims " + std::to_string(*simulations_) +
                       ": that needs a model, or mcts with at least 1");
    }
    if (reviews_ && !spec.search && !spec.solver)
      throw InputError("--review needs a player that gives values: a model, mcts or perfect");
    if (simulations_) spec.search->simulations = simulations_;
    return analyst_factory(spec, game, resources, compute_.seed());
  }

  Json answer_json(const Analyst& analyst, const State& state, const Analysis& analysis) const {
    Json json = analysis_json(state, analysis);
    if (reviews_) json.update(review_json(state, review(analyst, state)));
    if (analysis.out_of_memory) json["out_of_memory"] = true;
    return json;
  }

  ExitStatus run_batch(const PlayerSpec& player) const {
    // A tree's size must not depend on the threads, or a full one would change the answers.
    const Resources resources = compute_.resources(std::max(compute_.threads, available_threads()),
                                                   PerGame<Analyst>::kGamesKept);
    PerGame<Analyst> analysts(compute_.threads, [&](const Game& game) {
      return [create = prepare(player, game, resources)] { return create(1); };
    });
    return batch_.run(position_, player.own_game(), compute_.threads,
                      [&](const State& state, int worker) {
                        const std::shared_ptr<Analyst> analyst = analysts.get(state.game(), worker);
                        return answer_json(*analyst, state, (*analyst)(state));
                      });
  }

  std::string player_ = "best:sims=10000";
  std::optional<std::int64_t> simulations_;
  bool reviews_ = false;
  PositionOptions position_;
  BatchOption batch_;
  ComputeOptions compute_;
  bool json_ = false;
};

}  // namespace

CommandPointer analyse_command() { return std::make_unique<Analyse>(); }

}  // namespace orbital
