#include "training/run/run_state.hpp"

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "nn/safetensors.hpp"

namespace orbital {
namespace {

constexpr const char* kFormat = "orbital-run-state";
constexpr int kVersion = 4;

/// Names each plain field once, for both writing and reading.
template <class State, class Visit>
void for_each_field(State& state, Visit visit) {
  visit("generation", state.generation);
  visit("best_generation", state.best_generation);
  visit("window_generations", state.window_generations);
  visit("positions", state.positions);
  visit("init_checksum", state.init_checksum);
  visit("seconds", state.seconds);
  visit("finished_minutes", state.finished_minutes);
  visit("training_work", state.training_work);
  visit("rating_work", state.evaluation_work);
  visit("last_rating_work", state.last_evaluation_work);
  visit("work_is_seconds", state.work_is_seconds);
  visit("rated", state.rated);
  visit("tallies", state.tallies);
  visit("optimiser_steps", state.optimiser.steps);
}

/// Names the fields that a state of an earlier version may lack.
template <class State, class Visit>
void for_each_later_field(State& state, Visit visit) {
  visit("config", state.config);
  visit("automatic", state.automatic);
  visit("offered_seconds", state.offered_seconds);
  visit("finished_cpu_minutes", state.finished_cpu_minutes);
  visit("yardsticks_checksum", state.evaluation_checksum);
  visit("earlier_budgets", state.earlier_budgets);
  visit("unbudgeted_seconds", state.unbudgeted_seconds);
  visit("unbudgeted_cpu_seconds", state.unbudgeted_cpu_seconds);
}

}  // namespace

bool RunState::has_spent(const BudgetSettings& budget) const {
  if (budget.generations > 0) return generation >= budget.generations;
  const bool counts_cpu = budget.cpu_minutes > 0;
  const double minutes = budget.limit().second;
  return (counts_cpu ? finished_cpu_minutes : finished_minutes) >= minutes ||
         (counts_cpu ? cpu_seconds.value_or(0) - unbudgeted_cpu_seconds
                     : seconds - unbudgeted_seconds) >= 60 * minutes;
}

std::string run_state_bytes(const RunState& state) {
  Json fields;
  if (state.cpu_seconds) fields["cpu_seconds"] = *state.cpu_seconds;
  if (state.rules_checksum) fields["rules_checksum"] = *state.rules_checksum;
  const auto store = [&](const char* name, const auto& value) { fields[name] = value; };
  for_each_field(state, store);
  for_each_later_field(state, store);
  const std::vector<std::int64_t> shape{std::ssize(state.optimiser.mean)};
  TensorFile file{{{"state", json_line(fields)}},
                  {{"mean", {shape, state.optimiser.mean}},
                   {"mean_square", {shape, state.optimiser.mean_square}}}};
  if (const std::vector<float>& rows = state.optimiser.row_mean_square; !rows.empty())
    file.tensors["row_mean_square"] = {{std::ssize(rows)}, rows};
  if (!state.user_learner.empty()) file.blobs["learner"] = state.user_learner;
  return to_safetensors(std::move(file), kFormat, kVersion);
}

RunState parse_run_state(std::string_view bytes) {
  const TensorFile file = from_safetensors(bytes, kFormat, kVersion);
  const Json fields = parse_json(file.text("state"));
  RunState state;
  try {
    for_each_field(state, [&](const char* name, auto& value) { fields.at(name).get_to(value); });
    for_each_later_field(state,
                         [&](const char* name, auto& value) { value = fields.value(name, value); });
    state.cpu_seconds.reset();
    if (fields.contains("cpu_seconds")) state.cpu_seconds = fields["cpu_seconds"].get<double>();
    if (fields.contains("rules_checksum"))
      state.rules_checksum = fields["rules_checksum"].get<std::uint64_t>();
  } catch (const Json::exception&) {
    throw InputError("it lacks a part of the run's state");
  }
  if (file.blobs.contains("learner")) state.user_learner = file.blobs.at("learner");
  const auto mean = file.tensors.find("mean");
  const std::vector<std::int64_t> shape{
      mean == file.tensors.end() ? 0 : std::ssize(mean->second.values)};
  state.optimiser.mean = file.values("mean", shape);
  state.optimiser.mean_square = file.values("mean_square", shape);
  if (const auto rows = file.tensors.find("row_mean_square"); rows != file.tensors.end())
    state.optimiser.row_mean_square = rows->second.values;
  return state;
}

}  // namespace orbital
