#include "tools/web/catalogue.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "search/solver/solver.hpp"
#include "training/arena/resolve.hpp"
#include "training/players/player_name.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {
namespace {

/// A level weakens an opponent for people, with a short search and some random steps.
struct Level {
  const char* name;
  std::int64_t simulations;
  double random_share;
};

constexpr std::array kLevels{Level{"first game", 1, 0.75}, Level{"beginner", 4, 0.4},
                             Level{"casual", 16, 0.15}, Level{"club", 64, 0.03}};

class CarelessPlayer final : public Player {
 public:
  CarelessPlayer(std::unique_ptr<Player> careful, double random_share)
      : careful_(std::move(careful)), random_share_(random_share) {}

  void new_game(std::uint64_t seed) override {
    Player::new_game(seed);
    careful_->new_game(random().bits());
  }

  Action choose(const State& state) override {
    return random().chance(random_share_) ? random().pick(state.legal_actions())
                                          : careful_->choose(state);
  }

 private:
  std::unique_ptr<Player> careful_;
  double random_share_;
};

/// `searcher` is a model, or `mcts`.
PlayerSpec weakened(PlayerSpec searcher, const Level& level) {
  // A rollout tells far less than a network does.
  constexpr std::int64_t kRolloutsForOne = 16;
  searcher.search().simulations = level.simulations * (searcher.model() ? 1 : kRolloutsForOne);
  const auto make = [searcher, level](const Game& game,
                                      const Resources& resources) -> PlayerFactory {
    return [careful = player_factory(searcher, game, resources), level] {
      return std::make_unique<CarelessPlayer>(careful(), level.random_share);
    };
  };
  return {searcher.name, SimplePlayer{make}};
}

ListedPlayer listed_baseline(const std::string& text, std::string label) {
  PlayerSpec spec = read_player(PlayerName(text));
  return {text.substr(0, text.find(':')), std::move(label), spec.is<TreeSearch>(),
          [spec] { return spec; }};
}

/// A solver that searches may think for minutes on a large board.
bool has_quick_solver(const Game& game) {
  if (game.has_chance()) return false;
  try {
    return make_solver(game, {kMegabyte})->is_quick(State(game));
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::map<std::string, RunPaths> Catalogue::runs() const {
  std::map<std::string, RunPaths> listed;
  for (const RunPaths& run : find_runs(runs_))
    listed.emplace(run.folder().lexically_relative(runs_), run);
  return listed;
}

std::vector<ListedPlayer> Catalogue::models(const Game& game) const {
  std::vector<ListedPlayer> listed;
  for (const AvailableModel& model : available_models(runs_, game)) {
    const std::string run = model.file.parent_path().lexically_relative(runs_).string();
    const bool is_shipped = model.file.empty();
    listed.push_back({is_shipped ? "shipped" : "run " + run,
                      is_shipped ? "Shipped model" : "Run " + run, true,
                      [model, &game] { return model.load(game); }});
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
