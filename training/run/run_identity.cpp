#include "training/run/run_identity.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/json.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

/// An unused folder holds at most what a run leaves that was killed in its first moments.
bool is_unused(const RunPaths& paths) {
  std::error_code missing;
  return std::ranges::all_of(
      fs::directory_iterator(paths.folder(), missing), [&](const auto& entry) {
        return entry.path() == partial_path(paths.config()) || entry.path() == paths.lock() ||
               (entry.path() == paths.checkpoints().folder() && fs::is_empty(entry.path()));
      });
}

/// Returns whether the first evaluation met these baselines, as far as the files of version 1 tell.
bool was_rated_against(const RunPaths& paths, const RunState& state,
                       const std::vector<std::string>& baselines) {
  // In the tallies, the baselines are numbered before the checkpoints.
  const std::int64_t count =
      state.tallies.empty() ? 0 : state.tallies.back().first + 1 - std::ssize(state.rated);
  if (count != std::ssize(baselines)) return false;
  const InputEncoding own_file(kUtf8);
  const auto line = exists(paths.metrics()) ? LineReader(paths.metrics()).next() : std::nullopt;
  const Json first = Json::parse(line ? line->text : "", nullptr, false);
  return !first.contains("scores") || std::ranges::all_of(baselines, [&](const std::string& name) {
    return first["scores"].contains(name) || lower_case(name).find("name=") != std::string::npos;
  });
}

/// Returns what runs did before each of these keys existed, whatever its default is now.
Config config_before_newer_keys() {
  Config config;
  apply_overrides(
      config, {"cpu_minutes=0", "network.pooling=0", "network.activation=relu", "network.growth=0",
               "selfplay.opening_redraws=0", "selfplay.restarts=0", "selfplay.decided_share=1",
               "learner.margin_weight=4", "learner.cell_weight=3", "learner.precision=auto",
               "evaluation.openings=doubt", "evaluation.suite=shipped", "evaluation.every=0",
               "checkpoints.keep=some", "network.patterns=0", "network.symmetric=false"});
  return config;
}

/// A state of version 1 has no config, but its checkpoint and its ratings show a part of it.
Config config_of(const RunPaths& paths, const std::optional<RunState>& state) {
  const bool is_recorded = state && !state->config.empty();
  Config config = parse_config(
      is_recorded ? state->config : read_file(paths.config(), kLargestConfig),
      is_recorded ? "the run's state" : paths.config().string(), {}, config_before_newer_keys());
  if (state && !is_recorded) {
    const CheckpointLabel label = peek_checkpoint(paths.checkpoints()[state->best_generation]);
    config.game = label.game->name();
    config.fix_network(label.size);
  }
  config.automatic.clear();
  return config;
}

void expect_no_larger_budget(const RunPaths& run, const BudgetSettings& budget) {
  const auto [key, amount] = budget.limit();
  const auto [earlier_key, earlier_amount] = run_config(run).budget.limit();
  if (earlier_key != key || earlier_amount > amount) {
    throw FolderTaken(run, fmt::format("a run with {} budget than {}: {}",
                                       earlier_key == key ? "a larger" : "another", key, amount));
  }
}

std::string describe_extensions(const std::vector<std::string>& budgets) {
  return budgets.empty() ? "not extended" : "extended from " + join(budgets, ", then ");
}

}  // namespace

FolderTaken::FolderTaken(const RunPaths& paths, const std::string& content, Path model)
    : InputError(quote(paths.folder().string()) + " holds " + content),
      folder(paths.folder()),
      weights(std::move(model)) {}

std::optional<RunState> newest_state(const RunPaths& paths) {
  std::vector<int> generations = paths.states().generations();
  std::ranges::reverse(generations);
  for (const int generation : generations) {
    try {
      RunState state = parse_run_state(read_file(paths.states()[generation], kLargestRunFile));
      peek_checkpoint(paths.checkpoints()[state.best_generation]);
      return state;
    } catch (const InputError&) {
      continue;  // Resuming reports the damage.
    }
  }
  return std::nullopt;
}

Config run_config(const RunPaths& paths) { return config_of(paths, newest_state(paths)); }

bool expect_same_run(const RunPaths& paths, const Config& config) {
  if (is_unused(paths)) return false;
  const std::optional<RunState> state = newest_state(paths);
  if (!state && !paths.is_run()) throw FolderTaken(paths, "files that are not a run");
  if (!exists(paths.config()) && (!state || state->config.empty())) {
    throw FolderTaken(paths, "a model, but no run that can be resumed", paths.best());
  }
  std::vector<std::string> differences = config_differences(config_of(paths, state), config);
  if (differences.empty() && state && state->config.empty() &&
      !was_rated_against(paths, *state, config.evaluation.baselines)) {
    differences.emplace_back("other evaluation.baselines");
  }
  if (!differences.empty()) throw FolderTaken(paths, "a run with " + join(differences, "; "));
  return true;
}

Config config_for_run(const RunPaths& paths, const Config& asked, int cores, Processor processor) {
  if (!expect_same_run(paths, asked)) return with_choices(asked, cores, processor);
  const std::optional<RunState> state = newest_state(paths);
  const Config stored = config_of(paths, state);
  const auto [unit, amount] = asked.budget.limit();
  const auto [earlier_unit, earlier_amount] = stored.budget.limit();
  const bool is_extended =
      state && unit != "generations" && unit == earlier_unit && amount > earlier_amount;
  Config config = asked;
  for (const std::string& name : asked.automatic) {
    const ConfigKey& key = find_config_key(name);
    const bool is_shape =
        name.starts_with("network.") && name != "network.blocks" && name != "network.channels";
    if (!is_extended || is_shape || !state->automatic.contains(name))
      key.set(config, key.get(stored));
  }
  config = with_choices(config, cores, processor);
  config.network.blocks = std::max(config.network.blocks, stored.network.blocks);
  config.network.channels = std::max(config.network.channels, stored.network.channels);
  return config;
}

void expect_same_rules(const RunPaths& paths, const Game& game) {
  const std::optional<RunState> state = newest_state(paths);
  if (!state || !state->rules_checksum || *state->rules_checksum == rules_checksum(game)) return;
  throw FolderTaken(paths,
                    fmt::format("a run under other rules: the code of {} has changed since it was "
                                "trained (`train --accept-new-rules` lets it go on)",
                                quote(game.name())));
}

std::vector<std::string> budgets_before(const RunPaths& paths, const BudgetSettings& budget) {
  const std::optional<RunState> state = newest_state(paths);
  if (!state) return {};
  std::vector<std::string> budgets = state->earlier_budgets;
  const BudgetSettings last = config_of(paths, state).budget;
  if (last.limit() == budget.limit()) return budgets;
  budgets.push_back(fmt::format("{}: {}", last.limit().first, last.limit().second));
  if (!state->has_spent(last))
    budgets.back() += fmt::format(" (stopped at generation {})", state->generation);
  return budgets;
}

void expect_comparable(const std::vector<PlannedRun>& runs) {
  std::vector<std::string> histories;
  for (const auto& [paths, config] : runs) {
    if (expect_same_run(paths, config) && newest_state(paths)) {
      expect_same_rules(paths, find_game(config.game));
      expect_no_larger_budget(paths, config.budget);
    }
    histories.push_back(describe_extensions(budgets_before(paths, config.budget)));
  }
  const auto differs = std::ranges::adjacent_find(histories, std::not_equal_to());
  if (differs == histories.end()) return;
  std::size_t named = differs - histories.begin();
  std::size_t other = named + 1;
  if (histories[named] == describe_extensions({})) std::swap(named, other);
  throw FolderTaken(
      runs[named].paths,
      fmt::format("a run that would be {}, but {} would be {}, so their learning "
                  "rates would follow different schedules",
                  histories[named], quote(runs[other].paths.folder().string()), histories[other]));
}

}  // namespace orbital
