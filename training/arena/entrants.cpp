#include "training/arena/entrants.hpp"

#include <set>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

constexpr std::size_t kDefaultCheckpoints = 8;

/// Picks `count` generations evenly, including the first and the last.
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

/// Returns the checkpoints that a run stands for, or nothing if `text` is one player. A run that is
/// entered alone needs no `checkpoints=`, and its checkpoints' names leave out its own.
std::vector<PlayerChoice> checkpoints_of(const std::string& text, bool is_alone) {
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

  std::vector<PlayerChoice> players;
  for (const int generation : spread_out(generations, count)) {
    const Path file = run.checkpoints()[generation];
    PlayerSpec player = network_player(name, OwnNetwork{load_model(file), file});
    player.name =
        (is_alone ? "" : name.given_name.value_or(name.path) + "@") + generation_name(generation);
    players.emplace_back(std::move(player));
  }
  return players;
}

void add_baselines(const RunPaths& run, std::vector<PlayerChoice>& players) {
  for (const std::string& baseline : run_config(run).evaluation.baselines) {
    // A run may come from anyone, so a program starts only if the user names it.
    if (PlayerName(baseline).is_program()) {
      warn("the run's baseline " + quote(baseline) +
           " is a program, and plays only if you name it");
    } else {
      players.emplace_back(baseline);
    }
  }
}

}  // namespace

Lineup enter_players(const std::vector<PlayerChoice>& choices, const PositionRequest& position,
                     const Compute& compute) {
  if (choices.empty())
    throw InputError("name the players, as in `orbital tournament mcts greedy --game neutron`");
  std::vector<PlayerChoice> players;
  std::size_t challengers = 0;
  for (const PlayerChoice& choice : choices) {
    const auto* text = std::get_if<std::string>(&choice);
    const auto checkpoints =
        text != nullptr ? checkpoints_of(*text, choices.size() == 1) : std::vector<PlayerChoice>();
    players.insert(players.end(), checkpoints.begin(), checkpoints.end());
    if (checkpoints.empty()) players.push_back(choice);
    if (challengers == 0) challengers = players.size();
    if (choices.size() == 1 && !checkpoints.empty())
      add_baselines(RunPaths(PlayerName(*text).path), players);
  }
  const Game* known = first_own_game(players);
  if (players.size() < 2)
    throw InputError(
        "a tournament needs two players or more, or one run's folder with its checkpoints");

  Lineup lineup{position.unfinished_state(known), {}, static_cast<int>(challengers)};
  for (const PlayerChoice& player : players)
    lineup.players.push_back(resolve(player, &lineup.start.game(), compute));

  std::set<std::string> taken;
  for (PlayerSpec& player : lineup.players) {
    const std::string given = player.name;
    for (int copy = 2; !taken.insert(player.name).second; ++copy)
      player.name = given + " #" + std::to_string(copy);
  }
  return lineup;
}

}  // namespace orbital
