#include "training/selfplay/selfplay.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/playout.hpp"
#include "core/support/call.hpp"
#include "core/support/parallel.hpp"
#include "search/mcts/ranking.hpp"
#include "search/players/baselines.hpp"
#include "search/players/pipeline.hpp"

namespace orbital {
namespace {

/// An opening counts as decided if the network's value of it is further than this from 0.
constexpr float kDecidedValue = 0.7F;
/// A game counts as decided if the search's value of it is further than this from 0.
constexpr float kDecidedGameValue = 0.9F;
constexpr int kSearchReduction = 4;
/// A restart begins up to this many steps before the mistake, to cover nearby positions too.
constexpr int kMostStepsBack = 2;

/// The more games are under way, the fewer begin late and leave the last batches half empty.
constexpr std::int64_t kMostBatchesUnderWay = 8;

struct SelfPlayJob {
  const State& start;
  const SearchSetup& setup;
  const SelfPlayPlan& plan;
  const GameSink& sink;
  JobCounter games;
};

/// Plays one game after another, and pauses whenever its search needs an evaluation.
class SelfPlayActor final : public Actor {
 public:
  SelfPlayActor(SelfPlayJob& job, std::size_t tree_bytes)
      : job_(job), setup_(job.setup), plan_(job.plan), search_(setup_.settings, tree_bytes) {}

  Request next() override {
    if (game_) apply();
    while (!advance()) {
      const std::optional<std::int64_t> number = job_.games.next();
      if (!number) return {};
      if (plan_.should_stop()) job_.games.cancel();
      begin(*number);
    }
    return {&descent_.query};
  }

 private:
  void begin(std::int64_t number) {
    number_ = number;
    random_ = Random(derive_seed(plan_.seed, plan_.share.job(number)));
    game_.emplace(SelfPlayGame{job_.start, {}});
    // Redraws keep the length, so that the first positions are played even if they are decided.
    opening_steps_ = random_.below(plan_.opening_steps + 1);
    redraws_left_ = opening_steps_ > 0 ? plan_.opening_redraws : 0;
    draw_opening();
  }

  /// Plays on to the next evaluation. Returns false when no game is left.
  bool advance() {
    while (game_) {
      if (search_.gather_to_leaf(descent_)) return true;
      play_searched_step();
      if (game_->state.finished()) {
        finish_or_restart();
      } else {
        begin_search();
      }
    }
    return false;
  }

  void finish_or_restart() {
    std::optional<SelfPlayGame> restart = draw_restart();
    mistakes_.clear();
    if (first_) {
      first_->simulations += game_->simulations;
      first_->restarts.push_back(std::move(*game_));
    } else {
      first_ = std::move(game_);
    }
    game_ = std::move(restart);
    if (game_) {
      search_.forget();
      begin_search();
    } else {
      job_.sink(number_, *std::exchange(first_, std::nullopt));
    }
  }

  // Restarts follow Trudeau and Bowling 2023, "Targeted search control in AlphaZero for effective
  // policy improvement".
  std::optional<SelfPlayGame> draw_restart() {
    if (mistakes_.empty() || !random_.chance(plan_.restarts)) return {};
    const int mistake = random_.weighted(mistakes_);
    const int shared = std::max(0, mistake - random_.below(kMostStepsBack + 1));
    SelfPlayGame restart{game_->state, std::vector<StepTargets>(shared)};
    restart.state.rewind(job_.start.steps() + shared);
    return restart;
  }

  void note_mistake(float error) {
    if (plan_.restarts == 0 || error * error == 0) return;
    mistakes_.resize(game_->targets.size());
    mistakes_.back() = error * error;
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
    is_reduced_ = plan_.decided_share < 1 && last && std::abs(last->value()) > kDecidedGameValue &&
                  !random_.chance(plan_.decided_share);
    // A roll needs only a value for each of its outcomes, which a search finds with any budget.
    const std::int64_t whole = game_->state.is_chance() ? 0 : setup_.limits.simulations;
    search_.begin(game_->state,
                  is_reduced_ ? (whole + kSearchReduction - 1) / kSearchReduction : whole,
                  random_.bits());
  }

  void play_searched_step() {
    redraws_left_ = 0;  // A forced step comes without an evaluation.
    if (search_.prunings() > 0)
      warn("a search filled its memory, so the games depend on its size; raise --memory");
    const Node& root = search_.root();
    StepTargets& targets = game_->targets.emplace_back();
    targets.policy = search_policy(root, search_.settings());
    if (const std::optional<Estimate> searched = search_value(root, targets.policy)) {
      targets.value = searched->wdl;
      targets.margin = searched->margin;
      if (root.evaluated) note_mistake(searched->wdl.value() - root.evaluation.value());
    }
    targets.is_final = root.proof.known;
    targets.step_values.reserve(root.edge_count);
    for (const Edge& edge : root.edges()) {
      targets.step_values.push_back(edge.visits > 0 || edge.estimate.proof.known
                                        ? signed_for(root.mover, edge.estimate.wdl.value())
                                        : NAN);
    }

    const Edge& edge =
        root.is_chance
            ? *std::ranges::find(root.edges(), random_step(game_->state, random_), &Edge::action)
            : root.edges()[chosen_edge(targets)];
    if (game_->state.game().has_chance() && edge.has_value()) {
      targets.played_value = edge.estimate.wdl;
      targets.is_final = root.proof.known;
    }
    if (is_reduced_) targets.policy.clear();
    game_->simulations += search_.simulations();
    game_->state.play(edge.action);
  }

  int chosen_edge(StepTargets& targets) {
    const Node& root = search_.root();
    const int edge = setup_.temperature > 0
                         ? sample_policy(targets.policy, setup_.temperature, random_)
                         : search_.best_edge();
    if (root.proof.known || !random_.chance(plan_.explore)) return edge;
    std::vector<float> open;
    for (const Edge& other : root.edges()) open.push_back(root.is_open(other) ? 1 : 0);
    const int random_edge = random_.weighted(open);
    targets.is_final = random_edge != edge;
    return random_edge;
  }

  SelfPlayJob& job_;
  const SearchSetup& setup_;
  const SelfPlayPlan& plan_;
  Search search_;
  Descent descent_;
  Random random_;
  std::int64_t number_ = 0;
  int opening_steps_ = 0;
  int redraws_left_ = 0;
  bool is_reduced_ = false;
  /// Holds the game or the restart under way.
  std::optional<SelfPlayGame> game_;
  /// Holds for each step the squared difference of the search's value and the evaluator's.
  std::vector<float> mistakes_;
  /// Holds the finished game while its restarts are played.
  std::optional<SelfPlayGame> first_;
};

/// Makes up to `wanted` actors, as many as have room for whole searches in `threads`' memory.
std::deque<SelfPlayActor> games_at_once(SelfPlayJob& job, std::int64_t wanted, int threads) {
  const std::int64_t count = std::max<std::int64_t>(
      1, std::min(wanted, threads * job.setup.room_for_trees(job.start.game())));
  std::deque<SelfPlayActor> games;
  while (std::ssize(games) < count) games.emplace_back(job, job.setup.tree_bytes * threads / count);
  return games;
}

std::vector<Actor*> actors_of(std::deque<SelfPlayActor>& games) {
  std::vector<Actor*> actors(games.size());
  std::ranges::transform(games, actors.begin(), [](Actor& game) { return &game; });
  return actors;
}

/// Interleaving suits an evaluator that computes on the thread that calls it.
void play_interleaved(SelfPlayJob& job, int worker) {
  const SelfPlayPlan& plan = job.plan;
  const std::unique_ptr<Evaluator> evaluator = job.setup.evaluators();
  const std::int64_t own =
      RankShare{worker, plan.threads}.count_of(plan.share.count_of(plan.games));
  std::deque<SelfPlayActor> games =
      games_at_once(job, std::min<std::int64_t>(own, evaluator->batching().games), 1);
  std::vector<Query*> batch;
  for (std::vector<Actor*> playing = actors_of(games); !playing.empty();) {
    throw_if_cancelled();
    batch.clear();
    for (Actor*& game : playing) {
      if (batch.emplace_back(game->next().query) == nullptr) game = nullptr;
    }
    std::erase(playing, nullptr);
    std::erase(batch, nullptr);
    if (!batch.empty()) evaluator->evaluate(batch);
  }
}

}  // namespace

void self_play(const State& start, const SearchSetup& setup, const SelfPlayPlan& plan,
               const GameSink& sink) {
  const std::int64_t count = plan.share.count_of(plan.games);
  SelfPlayJob job{start, setup, plan, sink, JobCounter(count)};
  if (setup.is_pipelined) {
    const std::int64_t most = kMostBatchesUnderWay * setup.evaluators()->batching().games;
    std::deque<SelfPlayActor> games = games_at_once(job, std::min(count, most), plan.threads);
    run_pipeline(actors_of(games), {&setup.evaluators, 1}, plan.threads);
    return;
  }
  run_workers(
      plan.threads, [&](int worker) { play_interleaved(job, worker); },
      [&] { job.games.cancel(); });
}

}  // namespace orbital
