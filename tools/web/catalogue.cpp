#include "tools/web/catalogue.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "search/solver/solver.hpp"
#include "tools/web/levels.hpp"
#include "training/arena/best_model.hpp"
#include "training/players/player_name.hpp"

namespace orbital {
namespace {

ListedPlayer listed_baseline(const std::string& text, std::string label) {
  PlayerSpec spec = read_player(PlayerName(text));
  return {text.substr(0, text.find(':')), std::move(label), spec.is<TreeSearch>(),
          [spec] { return spec; }};
}

/// A solver that searches may think for minutes on a large board.
bool has_quick_solver(const Game& game) {
  try {
    return make_solver(game, {kMegabyte})->is_quick(State(game));
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Catalogue::Catalogue(Path runs, std::vector<PlayerSpec> models, Compute compute)
    : runs_(std::move(runs)), named_models_(std::move(models)), compute_(std::move(compute)) {}

std::vector<ListedRun> Catalogue::runs() const {
  std::vector<ListedRun> listed;
  for (const RunPaths& run : find_runs(runs_)) {
    listed.push_back({run.folder().lexically_relative(runs_).string(), run});
  }
  return listed;
}

std::vector<ListedPlayer> Catalogue::models(const Game& game) const {
  std::vector<ListedPlayer> listed;
  for (const AvailableModel& model : available_models(runs_, game)) {
    const std::string run = model.file.parent_path().lexically_relative(runs_).string();
    const bool is_shipped = model.file.empty();
    listed.push_back({is_shipped ? "shipped" : "run " + run,
                      is_shipped ? "Shipped model" : "Run " + run, true,
                      [model] { return model.load(); }});
    if (!is_shipped) listed.back().run = RunPaths(model.file.parent_path());
  }
  if (listed.size() > 1) {
    listed.insert(listed.begin(), {"best", "Strongest model", true, [this, &game] {
                                     return find_best_model(runs_, game, compute_,
                                                            0.8 * kSecondsToAnswer);
                                   }});
  }
  return listed;
}

std::vector<ListedPlayer> Catalogue::players(const Game& game) const {
  std::vector<ListedPlayer> listed;
  for (const PlayerSpec& spec : named_models_) {
    if (!can_play(*spec.own_game(), game)) continue;
    listed.push_back({"named " + spec.name, spec.name, true, [spec] { return spec; }});
  }
  std::ranges::move(models(game), std::back_inserter(listed));
  listed.push_back(listed_baseline("mcts", "Random rollouts"));
  // The shipped model comes first for these, so that a level means the same to everyone.
  const auto shipped = std::ranges::find(listed, "shipped", &ListedPlayer::id);
  const std::function<PlayerSpec()> load =
      (shipped == listed.end() ? listed.front() : *shipped).load;
  for (int number = 1; const Level& level : kLevels) {
    listed.push_back({fmt::format("level {}", number),
                      fmt::format("Level {}: {}", number, level.name), false,
                      [load, level] { return weakened(load(), level); }});
    ++number;
  }
  if (has_quick_solver(game)) {
    listed.push_back(
        {"perfect", "Perfect play", false, [] { return read_player(PlayerName("perfect")); }});
  }
  listed.push_back(listed_baseline(fmt::format("alphabeta:depth=3,ms={}", 1000 * kSecondsToAnswer),
                                   "Alpha-beta, three turns deep"));
  listed.push_back(listed_baseline("greedy", "Greedy"));
  listed.push_back(listed_baseline("random", "Random"));
  return listed;
}

}  // namespace orbital
