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
    const LearnerStep found = learner->step(
        [&](int row, const BatchRow& out) {
          run.replay.fill_row(Random(derive_seed(task.seed, step, row)), out);
        },
        rate);
    losses.policy.add(found.policy_loss);
    losses.value.add(found.value_loss);
    losses.margin.add(found.margin_loss);
    losses.cells.add(found.cell_loss);
  }
  run.state.optimiser = learner->optimiser_state();
  run.model.parameters = learner->parameters();
  return losses;
}

}  // namespace orbital
