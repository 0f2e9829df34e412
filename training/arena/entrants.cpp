#include "training/arena/entrants.hpp"

#include <set>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "training/arena/best_model.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

constexpr std::size_t kDefaultCheckpoints = 8;

/// Evenly over the run's generations, with the first and the last.
std::set<int> spread_out(const std::vector<int>& generations, std::size_t count) {
  if (count == 1) return {generations.back()};
  if (generations.size() <= count) return {generations.begin(), generations.end()};
  std::set<int> chosen;
  const int span = generations.back() - generations.front();
  for (std::size_t i = 0; i < count; ++i) {
    const auto wanted = generations.front() + static_cast<int>(span * i / (count - 1));
    chosen.insert(
        std::ranges::min(generations, {}, [&](int other) { return std::abs(other - wanted); }));
  }
  return chosen;
}

/// The checkpoints that a run stands for, or nothing if `text` stands for one player. A run that is
/// alone needs no `checkpoints=`, nor its name in theirs.
std::vector<PlayerSpec> checkpoints_of(const std::string& text, bool is_alone) {
  PlayerName name(text);
  const RunPaths run(name.path);
  if (name.path.empty() || !run.is_run()) return {};
  const std::optional<std::string> asked = name.options.take("checkpoints");
  if (!asked && !is_alone) return {};
  const std::vector<int> generations = run.checkpoints().generations();
  if (generations.empty())
    throw InputError("the run in " + quote(name.path.string()) + " has no checkpoints");
  std::size_t count = kDefaultCheckpoints;
  if (asked)
    count = lower_case(*asked) == "all"
                ? generations.size()
                : read_integer(name.options.label("checkpoints"), *asked, 1, 1000);

  std::vector<PlayerSpec> players;
  for (const int generation : spread_out(generations, count)) {
    PlayerName options = name;
    players.push_back(model_player(run.checkpoints()[generation], options));
    players.back().name =
        (is_alone ? "" : name.given_name.value_or(name.path) + "@") + generation_name(generation);
  }
  return players;
}

void add_baselines(const RunPaths& run, std::vector<PlayerSpec>& players) {
  for (const std::string& baseline : run_config(run).evaluation.baselines) {
    // A run may come from anyone, so only the user's own words start a program.
    if (const std::string kind = PlayerName(baseline).kind; kind == "ugi" || kind == "gtp") {
      warn("the run's baseline " + quote(baseline) +
           " is a program, and plays only if you name it");
    } else {
      players.push_back(parse_player(baseline));
    }
  }
}

}  // namespace

Field enter_players(const std::vector<std::string>& texts, const PositionOptions& position,
                    const ComputeOptions& compute, const Host& host) {
  if (texts.empty())
    throw InputError("name the players, as in `orbital tournament mcts greedy --game neutron`");
  std::vector<PlayerSpec> players;
  std::size_t challengers = 0;
  for (const std::string& text : texts) {
    const std::vector<PlayerSpec> checkpoints = checkpoints_of(text, texts.size() == 1);
    players.insert(players.end(), checkpoints.begin(), checkpoints.end());
    if (checkpoints.empty())
      players.push_back(host.players.contains(text) ? *host.players.at(text) : parse_player(text));
    if (challengers == 0) challengers = players.size();
    if (texts.size() == 1 && !checkpoints.empty())
      add_baselines(RunPaths(PlayerName(text).path), players);
  }
  if (players.size() < 2)
    throw InputError(
        "a tournament needs two players or more, or one run's folder with its checkpoints");

  const auto with_model = std::ranges::find_if(players, &PlayerSpec::own_game);
  Field field{
      position.unfinished_state(with_model == players.end() ? nullptr : with_model->own_game()),
      {},
      static_cast<int>(challengers)};
  for (const PlayerSpec& player : players)
    field.players.push_back(ready_to_play(player, field.start.game(), compute.for_a_match()));
  std::set<std::string> taken;
  for (PlayerSpec& player : field.players) {
    const std::string given = player.name;
    for (int copy = 2; !taken.insert(player.name).second; ++copy)
      player.name = given + " #" + std::to_string(copy);
  }
  return field;
}

}  // namespace orbital
