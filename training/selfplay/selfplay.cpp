#include "training/selfplay/selfplay.hpp"

#include <algorithm>
#include <cmath>

#include "core/support/call.hpp"
#include "core/support/parallel.hpp"
#include "search/mcts/ranking.hpp"
#include "search/players/baselines.hpp"

namespace orbital {
namespace {

/// An opening counts as decided if the network's value of it is further than this from 0.
constexpr float kDecidedValue = 0.7F;
/// And a game, if the search's value is further than this.
constexpr float kDecidedGameValue = 0.9F;
constexpr int kHurry = 4;

/// One game at a time, paused whenever its search needs an evaluation.
class GameInProgress {
 public:
  GameInProgress(const SearchSetup& setup, const SelfPlayPlan& plan, std::size_t tree_bytes)
      : setup_(setup), plan_(plan), search_(setup.settings, tree_bytes) {}

  void begin(const State& start, std::int64_t number) {
    number_ = number;
    random_ = Random(derive_seed(plan_.seed, plan_.share.job(number)));
    game_.emplace(SelfPlayGame{start, {}});
    // Redraws keep the length, so that the first positions are played even if they are decided.
    opening_steps_ = random_.below(plan_.opening_steps + 1);
    redraws_left_ = opening_steps_ > 0 ? plan_.opening_redraws : 0;
    draw_opening();
  }

  /// Plays on to the next evaluation, or returns null when there is no game to go on with.
  Query* advance(const GameSink& sink) {
    while (game_) {
      if (search_.gather_to_leaf(descent_)) return &descent_.query;
      play_searched_step();
      if (game_->state.finished()) {
        sink(number_, std::move(*game_));
        game_.reset();
      } else {
        begin_search();
      }
    }
    return nullptr;
  }

  void apply() {
    search_.apply(descent_);
    // While redraws are left, this was the search's first evaluation: that of the opening.
    if (redraws_left_ > 0 && std::abs(descent_.query.wdl.value()) > kDecidedValue) {
      --redraws_left_;
      draw_opening();
    } else {
      redraws_left_ = 0;
    }
  }

 private:
  void draw_opening() {
    game_->state.rewind(game_->state.steps() - static_cast<int>(game_->targets.size()));
    game_->targets.clear();
    while (std::ssize(game_->targets) < opening_steps_ && play_quiet_step(game_->state, random_)) {
      game_->targets.emplace_back();
    }
    search_.forget();
    begin_search();
  }

  void begin_search() {
    const std::optional<WhiteWdl> last =
        game_->targets.empty() ? std::nullopt : game_->targets.back().value;
    is_hurried_ = plan_.decided_share < 1 && last && std::abs(last->value()) > kDecidedGameValue &&
                  !random_.chance(plan_.decided_share);
    const std::int64_t whole = setup_.limits.simulations;
    search_.begin(game_->state, is_hurried_ ? (whole + kHurry - 1) / kHurry : whole,
                  random_.bits());
  }

  void play_searched_step() {
    redraws_left_ = 0;  // A forced step comes without an evaluation.
    const Node& root = search_.root();
    StepTargets& targets = game_->targets.emplace_back();
    targets.policy = search_policy(root, setup_.settings);
    if (const std::optional<Estimate> searched = search_value(root, targets.policy)) {
      targets.value = searched->wdl;
      targets.margin = searched->margin;
    }
    targets.is_final = root.proof.known;

    int edge = setup_.temperature > 0 ? sample_policy(targets.policy, setup_.temperature, random_)
                                      : search_.best_edge();
    if (!root.proof.known && random_.chance(plan_.explore)) {
      std::vector<float> open;
      for (const Edge& other : root.edges()) open.push_back(root.is_open(other) ? 1 : 0);
      const int random_edge = random_.weighted(open);
      targets.is_final = random_edge != edge;
      edge = random_edge;
    }
    if (is_hurried_) targets.policy.clear();
    game_->simulations += search_.simulations();
    game_->state.play(root.edges()[edge].action);
  }

  const SearchSetup& setup_;
  const SelfPlayPlan& plan_;
  Search search_;
  Descent descent_;
  Random random_;
  std::int64_t number_ = 0;
  int opening_steps_ = 0;
  int redraws_left_ = 0;
  bool is_hurried_ = false;
  std::optional<SelfPlayGame> game_;
};

/// As many games as the evaluator likes in a batch, as long as each has room for whole searches,
/// and the other threads get their share.
std::int64_t games_at_once(const Game& game, const SearchSetup& setup, const SelfPlayPlan& plan,
                           int batch, int worker) {
  const std::int64_t room = setup.room_for_trees(game);
  const std::int64_t own = Share{worker, plan.threads}.count_of(plan.share.count_of(plan.games));
  return std::clamp<std::int64_t>(std::min(room, own), 1, batch);
}

void play_interleaved(const State& start, const SearchSetup& setup, const SelfPlayPlan& plan,
                      const GameSink& sink, JobCounter& games, int worker) {
  const std::unique_ptr<Evaluator> evaluator = setup.evaluators();
  const std::int64_t count =
      games_at_once(start.game(), setup, plan, evaluator->batching().games, worker);
  std::vector<std::unique_ptr<GameInProgress>> playing(count);
  for (auto& game : playing)
    game = std::make_unique<GameInProgress>(setup, plan, setup.tree_bytes / count);

  const auto next_query = [&](GameInProgress& game) {
    Query* query = game.advance(sink);
    while (query == nullptr) {
      const std::optional<std::int64_t> number = games.next();
      if (!number) break;
      if (plan.should_stop()) games.cancel();
      game.begin(start, *number);
      query = game.advance(sink);
    }
    return query;
  };
  std::vector<Query*> batch;
  while (!playing.empty()) {
    throw_if_cancelled();
    batch.clear();
    for (auto& game : playing) {
      if (Query* query = next_query(*game)) {
        batch.push_back(query);
      } else {
        game.reset();
      }
    }
    std::erase(playing, nullptr);
    if (!batch.empty()) evaluator->evaluate(batch);
    for (const auto& game : playing) game->apply();
  }
}

}  // namespace

void self_play(const State& start, const SearchSetup& setup, const SelfPlayPlan& plan,
               const GameSink& sink) {
  JobCounter games(plan.share.count_of(plan.games));
  run_workers(
      plan.threads, [&](int worker) { play_interleaved(start, setup, plan, sink, games, worker); },
      [&] { games.cancel(); });
}

}  // namespace orbital
