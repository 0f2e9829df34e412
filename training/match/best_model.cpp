#include "training/match/best_model.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/match/match.hpp"
#include "training/run/run_paths.hpp"
#include "training/shipped.hpp"

namespace orbital {
namespace {

constexpr int kGames = 100;
constexpr int kSimulations = 32;

PlayerSpec candidate(std::string name, Model model, Path file) {
  return {std::move(name), SearchOptions{}, std::make_shared<Model>(std::move(model)),
          std::move(file)};
}

std::optional<Model> shipped_model(const std::string& game_name) {
  const std::string path = "models/" + game_name + ".safetensors";
  const auto bytes = shipped_file(path);
  return bytes ? std::optional(parse_checkpoint(*bytes, path)) : std::nullopt;
}

std::vector<PlayerSpec> candidates_for(const Path& runs, const Game& game) {
  std::vector<PlayerSpec> candidates = available_models(runs, game);
  for (PlayerSpec& spec : candidates) spec.search->simulations = kSimulations;
  const auto has_other_options = [&](const PlayerSpec& spec) { return spec.model->game != &game; };
  if (!std::ranges::all_of(candidates, has_other_options))
    std::erase_if(candidates, has_other_options);
  return candidates;
}

bool wins_match(const PlayerSpec& challenger, const PlayerSpec& holder, const Game& game,
                const Resources& resources) {
  note(fmt::format("best: playing {} against {}", quote(challenger.name), quote(holder.name)));
  MatchPlan plan{.game = &game, .threads = resources.copies};
  for (const PlayerSpec* spec : {&challenger, &holder}) {
    plan.entrants.push_back({spec->name, player_factory(*spec, game, resources)});
  }
  plan.pair_all(kGames);
  plan.draw_openings(State(game));
  return play_matches(plan, [](const MatchGame&) { return true; }).front().score() > 0.5;
}

/// The verdict is kept under the content of both models, so a run that trains on is judged anew.
bool is_stronger(const PlayerSpec& challenger, const PlayerSpec& holder, const Game& game,
                 const Resources& resources) {
  const std::uint64_t key =
      checksum(checkpoint_bytes(*challenger.model),
               checksum(checkpoint_bytes(*holder.model), checksum(game.name())));
  const Path won = cache_folder() / "verdicts-v1" / fmt::format("{:016x}.won", key);
  const Path lost = Path(won).replace_extension(".lost");
  std::error_code ignored;
  if (exists(won, ignored) || exists(lost, ignored)) return exists(won, ignored);
  const bool wins = wins_match(challenger, holder, game, resources);
  try {
    create_directories(won.parent_path());
    write_file_atomically(wins ? won : lost, "");
  } catch (const std::system_error& error) {
    warn(std::string("the verdict cannot be remembered: ") + error.what());
  }
  return wins;
}

}  // namespace

std::vector<PlayerSpec> available_models(const Path& runs, const Game& game) {
  std::vector<PlayerSpec> models;
  if (std::optional<Model> shipped = shipped_model(game.info().name)) {
    models.push_back(candidate("the shipped model", std::move(*shipped), {}));
  }
  for (const RunPaths& run : find_runs(runs)) {
    if (std::error_code ignored; !exists(run.best(), ignored)) continue;
    try {
      models.push_back(candidate(run.best().string(), load_checkpoint(run.best()), run.best()));
    } catch (const InputError& error) {
      warn(std::string("Orbital passes over a run: ") + error.what());
    }
  }
  std::erase_if(models, [&](const PlayerSpec& spec) { return !can_play(*spec.model, game); });
  return models;
}

PlayerSpec find_best_model(const Path& runs, const Game& game, const Resources& resources) {
  const std::vector<PlayerSpec> candidates = candidates_for(runs, game);
  if (candidates.empty()) {
    throw InputError(
        fmt::format("there is no model of {} under {}\ntrain one with `orbital train`, or name a "
                    "player such as mcts",
                    game.name(), quote(runs.string())));
  }
  const PlayerSpec* holder = &candidates.front();
  for (const PlayerSpec& challenger : candidates) {
    if (&challenger != holder && is_stronger(challenger, *holder, game, resources))
      holder = &challenger;
  }
  note_once("best is " + printable(holder->name));
  return *holder;
}

}  // namespace orbital
