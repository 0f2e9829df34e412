#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/shipped.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"
#include "training/arena/match.hpp"
#include "training/arena/resolve.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

constexpr int kGames = 100;
constexpr int kKnockoutSimulations = 32;

/// A game with other options takes its own model if one is shipped, and else that of the defaults.
std::string shipped_path(const Game& game) {
  const auto path = [](const std::string& name) { return "models/" + name + ".safetensors"; };
  const std::string own = path(folder_name_for(game.name()));
  return shipped_file(own) ? own : path(game.info().name);
}

void pass_over(const InputError& error) {
  warn(std::string("Orbital passes over a run: ") + error.what());
}

/// Finds the strongest model by letting each in turn challenge the winner so far.
class Knockout {
 public:
  Knockout(const Game& game, Compute compute, std::optional<double> seconds)
      : game_(game), compute_(std::move(compute)), seconds_(seconds) {}

  /// Returns nothing if no model loads.
  std::optional<PlayerSpec> winner(const std::vector<AvailableModel>& models) {
    const AvailableModel* holder = nullptr;
    for (const AvailableModel& challenger : models) {
      try {
        if (holder != nullptr && !is_stronger(challenger, *holder)) continue;
        holding_ = challenger.load(game_);
        holder = &challenger;
      } catch (const InputError& error) {
        pass_over(error);
      }
    }
    return holding_;
  }

 private:
  bool is_late() const {
    if (!clock_.has_passed(seconds_)) return false;
    warn("the matches for the strongest model ran out of time; `orbital inspect best --game " +
         game_.name() + "` finishes them");
    return true;
  }

  /// The verdict is kept under the content of both models, so a run that trains on is judged anew.
  bool is_stronger(const AvailableModel& challenger, const AvailableModel& holder) const {
    if (challenger.label.checksum == holder.label.checksum) return false;
    const std::uint64_t key = checksum(
        challenger.label.checksum + holder.label.checksum + game_.name(), rules_checksum(game_));
    const Path won = cache_folder() / "verdicts-v2" / fmt::format("{:016x}.won", key);
    const Path lost = Path(won).replace_extension(".lost");
    std::error_code ignored;
    if (exists(won, ignored) || exists(lost, ignored)) return exists(won, ignored);
    if (is_late()) return false;

    const Tally tally = play(challenger.load(game_));
    if (tally.games() < kGames) return false;
    try {
      create_directories(won.parent_path());
      write_file_atomically(tally.score() > 0.5 ? won : lost, "");
    } catch (const std::system_error& error) {
      warn(std::string("the verdict cannot be remembered: ") + error.what());
    }
    return tally.score() > 0.5;
  }

  Tally play(const PlayerSpec& challenger) const {
    note(fmt::format("best: playing {} against {}", quote(challenger.name), quote(holding_->name)));
    MatchPlan plan{.game = &game_, .threads = compute_.threads};
    for (PlayerSpec spec : {challenger, *holding_}) {
      spec.search().simulations = kKnockoutSimulations;
      plan.enter(spec, compute_.on_every_thread(2));
    }
    plan.pair_all(kGames);
    plan.draw_openings(State(game_), {}, kMostOpenings,
                       seconds_ ? std::optional(*seconds_ - clock_.seconds()) : std::nullopt);
    return play_matches(plan, [this](const MatchGame&) { return !is_late(); }).front();
  }

  const Game& game_;
  Compute compute_;
  std::optional<double> seconds_;
  Stopwatch clock_;
  std::optional<PlayerSpec> holding_;
};

}  // namespace

PlayerSpec AvailableModel::load(const Game& game) const {
  const std::string shipped = shipped_path(*label.game);
  return on_board_of(game, model_player({file.empty() ? std::make_shared<Model>(parse_checkpoint(
                                                            *shipped_file(shipped), shipped))
                                                      : load_model(file),
                                         file},
                                        {}, name()));
}

std::optional<AvailableModel> shipped_model(const Game& game) {
  const auto bytes = shipped_file(shipped_path(game));
  if (!bytes) return std::nullopt;
  return AvailableModel{"", peek_checkpoint(*bytes, shipped_path(game))};
}

std::vector<AvailableModel> available_models(const Path& runs, const Game& game) {
  std::vector<AvailableModel> models;
  if (const auto shipped = shipped_model(game)) models.push_back(*shipped);
  for (const RunPaths& run : find_runs(runs)) {
    if (std::error_code ignored; !exists(run.best(), ignored)) continue;
    try {
      models.push_back({run.best(), peek_checkpoint(run.best())});
    } catch (const InputError& error) {
      pass_over(error);
    }
  }
  std::erase_if(models, [&](const AvailableModel& model) {
    const bool can_move = model.label.size.kind != NetworkKind::Dense &&
                          differ_in_board_alone(*model.label.game, game);
    return !can_move && !can_play(*model.label.game, game);
  });
  return models;
}

PlayerSpec find_best_model(const Path& runs, const Game& game, const Compute& compute,
                           std::optional<double> seconds) {
  std::vector<AvailableModel> models = available_models(runs, game);
  const auto drop_unless_all = [&](const auto& is_worse) {
    if (!std::ranges::all_of(models, is_worse)) std::erase_if(models, is_worse);
  };
  drop_unless_all([&](const AvailableModel& model) { return !can_play(*model.label.game, game); });
  drop_unless_all([&](const AvailableModel& model) { return model.label.game != &game; });

  const std::optional<PlayerSpec> best = Knockout(game, compute, seconds).winner(models);
  if (!best) {
    throw InputError(
        fmt::format("there is no model of {} under {}\ntrain one with `orbital train`, or name a "
                    "player such as mcts",
                    game.name(), quote(runs.string())));
  }
  note_once("best is " + printable(best->name));
  return *best;
}

}  // namespace orbital
