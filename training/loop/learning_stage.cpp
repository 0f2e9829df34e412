#include <utility>

#include "training/loop/learner_settings.hpp"
#include "training/loop/stages.hpp"

namespace orbital {
namespace {

/// A run that must give the same bytes on any number of ranks uses at least this many shards.
constexpr int kFewestFixedShards = 8;

int shard_count(const BudgetSettings& budget, int threads, int ranks) {
  return threads * (budget.generations > 0 ? (kFewestFixedShards + threads - 1) / threads : ranks);
}

}  // namespace

void Losses::add(const LearnerStep& step, double rate) {
  policy.add(step.policy_loss);
  value.add(step.value_loss);
  margin.add(step.margin_loss);
  cells.add(step.cell_loss);
  last_rate = rate;
}

Losses learn_with(UserLearner& learner, const Task& task, Snapshot& run,
                  const SharedLearning::Schedule& schedule) {
  const LearnerSettings& settings = task.config.learner;
  Losses losses;
  std::int64_t step = 0;
  for (; const std::optional<double> rate = schedule(step); ++step) {
    // The generation under way is in the window, but is not yet counted.
    const UserStep found =
        learner.step(run.replay.draw_batch(settings.batch_size, task.seed, step,
                                           run.state.first_in_window() + 1),
                     *rate / settings.learning_rate, derive_seed(task.seed, step));
    losses.add(found.losses, found.learning_rate);
    for (const auto& [name, loss] : found.named_losses) losses.named[name].add(loss);
  }
  run.state.optimiser.steps += step;
  if (step > 0) run.model = learner.model();
  run.state.user_learner = learner.state();
  return losses;
}

Losses SharedLearning::lead(Task task, Snapshot& run, const Schedule& schedule) {
  const ReplayWindow& replay = run.replay;
  const int ranks = team_.share().ranks;
  const int unsent = std::exchange(has_sent_window_, true) ? 1 : replay.generations();
  task.details = {{"shards", shard_count(task.config.budget, compute_.threads, ranks)},
                  {"generations", unsent},
                  {"window", replay.size()}};
  team_.assign(task);
  if (ranks > 1) {
    team_.broadcast(run_state_bytes(run.state));
    for (int i = replay.generations() - unsent; i < replay.generations(); ++i)
      team_.broadcast(replay.generation(i).to_bytes());
  }
  const Losses losses = take_steps(task, run, schedule);
  team_.collect();
  return losses;
}

void SharedLearning::follow(const Task& task) {
  const Model& model = *task.models[0];
  if (!copy_) copy_.emplace(Snapshot{{}, model, ReplayWindow(*model.game)});
  copy_->model = model;
  copy_->state = parse_run_state(team_.broadcast());
  for (int left = task.details.at("generations"); left > 0; --left) {
    copy_->replay.add(Samples::from_bytes(team_.broadcast(), model.game->layout()));
  }
  copy_->replay.shrink_to(task.details.at("window"));
  take_steps(task, *copy_, [](std::int64_t /*step*/) { return std::nullopt; });
}

Losses SharedLearning::take_steps(const Task& task, Snapshot& run, const Schedule& schedule) {
  LearnerOptions options = learner_options(task.config.learner, compute_);
  options.shards = task.details.at("shards");
  options.share = team_.share();
  options.sum_over_ranks = [this](std::span<std::int32_t> numbers) { team_.sum(numbers); };
  const std::unique_ptr<Learner> learner = torch_learner(run.model, run.state.optimiser, options);
  Losses losses;
  for (std::int64_t step = 0;; ++step) {
    const std::optional<double> own_rate = schedule(step);
    const Json rate = Json::parse(team_.broadcast(json_line(own_rate ? Json(*own_rate) : Json())));
    if (rate.is_null()) break;
    losses.add(learner->step(run.replay.batch(task.seed, step), rate), rate);
  }
  run.state.optimiser = learner->optimiser_state();
  run.model.parameters = learner->parameters();
  return losses;
}

}  // namespace orbital
