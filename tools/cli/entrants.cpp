#include "tools/cli/entrants.hpp"

#include <set>

#include "core/support/input_error.hpp"
#include "training/match/best_model.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

constexpr std::size_t kMostCheckpoints = 8;

/// Evenly over the run's generations, with the first and the last.
std::set<int> spread_out(const std::vector<int>& generations) {
  if (generations.size() <= kMostCheckpoints) return {generations.begin(), generations.end()};
  std::set<int> chosen;
  const int span = generations.back() - generations.front();
  for (std::size_t i = 0; i < kMostCheckpoints; ++i) {
    const auto wanted = generations.front() + static_cast<int>(span * i / (kMostCheckpoints - 1));
    chosen.insert(
        std::ranges::min(generations, {}, [&](int other) { return std::abs(other - wanted); }));
  }
  return chosen;
}

Field enter_run(const std::string& text, const PositionOptions& position) {
  const PlayerName name(text);
  const RunPaths run(name.path);
  const std::vector<int> generations =
      name.path.empty() ? std::vector<int>() : run.checkpoints().generations();
  if (generations.empty()) {
    parse_player(text);  // A fault in the name itself is the better message.
    throw InputError(
        "a tournament needs two players or more, or one run's folder with its checkpoints");
  }
  std::vector<PlayerSpec> players;
  for (const int generation : spread_out(generations)) {
    PlayerName options = name;
    players.push_back(model_player(run.checkpoints()[generation], options));
    players.back().name = generation_name(generation);
  }
  for (const std::string& baseline : run_config(run).evaluation.baselines) {
    players.push_back(parse_baseline(baseline));
  }
  if (players.size() < 2)
    throw InputError("the run has one checkpoint and no baselines: name an opponent");
  return {position.unfinished_state(players.front().model->game), players};
}

Field enter_each(const std::vector<std::string>& texts, const PositionOptions& position,
                 const ComputeOptions& compute) {
  std::vector<PlayerSpec> named(texts.size());
  std::ranges::transform(texts, named.begin(), parse_player);
  const auto with_model = std::ranges::find_if(named, &PlayerSpec::own_game);
  Field field{
      position.unfinished_state(with_model == named.end() ? nullptr : with_model->own_game()), {}};
  for (const PlayerSpec& player : named)
    field.players.push_back(ready_to_play(player, field.start.game(), compute));
  return field;
}

}  // namespace

Field enter_players(const std::vector<std::string>& texts, const PositionOptions& position,
                    const ComputeOptions& compute) {
  if (texts.empty())
    throw InputError("name the players, as in `orbital tournament mcts greedy --game neutron`");
  Field field =
      texts.size() == 1 ? enter_run(texts.front(), position) : enter_each(texts, position, compute);
  std::set<std::string> taken;
  for (PlayerSpec& player : field.players) {
    const std::string given = player.name;
    for (int copy = 2; !taken.insert(player.name).second; ++copy)
      player.name = given + " #" + std::to_string(copy);
  }
  return field;
}

}  // namespace orbital
