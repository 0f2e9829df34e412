#include "training/run/run_identity.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/support/json.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

/// Nothing but what a run that was killed in its first moments leaves.
bool is_unused(const RunPaths& paths) {
  std::error_code missing;
  return std::ranges::all_of(
      fs::directory_iterator(paths.folder(), missing), [&](const auto& entry) {
        return entry.path() == partial_path(paths.config()) || entry.path() == paths.lock() ||
               (entry.path() == paths.checkpoints().folder() && fs::is_empty(entry.path()));
      });
}

/// Whether the first rating met these baselines, as far as a state and metrics of version 1 tell.
bool was_rated_against(const RunPaths& paths, const RunState& state,
                       const std::vector<std::string>& baselines) {
  // In the tallies, the baselines are numbered before the checkpoints.
  const std::int64_t count =
      state.tallies.empty() ? 0 : state.tallies.back().first + 1 - std::ssize(state.rated);
  if (count != std::ssize(baselines)) return false;
  const auto line = exists(paths.metrics()) ? LineReader(paths.metrics()).next() : std::nullopt;
  const Json first = Json::parse(line ? line->text : "", nullptr, false);
  return !first.contains("scores") || std::ranges::all_of(baselines, [&](const std::string& name) {
    return first["scores"].contains(name) || lower_case(name).find("name=") != std::string::npos;
  });
}

/// A state of version 1 has no config, but its checkpoint and its ratings show a part of it.
Config config_of(const RunPaths& paths, const std::optional<RunState>& state) {
  const bool is_recorded = state && !state->config.empty();
  Config config =
      is_recorded ? parse_config(state->config, "the run's state") : load_config(paths.config());
  if (state && !is_recorded) {
    const CheckpointLabel label = peek_checkpoint(paths.checkpoints()[state->best_generation]);
    config.game = label.game->name();
    config.fix_network(label.size);
  }
  // A key that it lacks is newer than the run, and its default is what the run did.
  config.automatic.clear();
  return config;
}

}  // namespace

FolderTaken::FolderTaken(const RunPaths& paths, const std::string& content, Path model)
    : InputError(quote(paths.folder().string()) + " holds " + content), weights(std::move(model)) {}

std::optional<RunState> newest_state(const RunPaths& paths) {
  const std::vector<int> generations = paths.states().generations();
  for (const int generation : std::views::reverse(generations)) {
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

Config config_for_run(const RunPaths& paths, const Config& asked, int cores) {
  if (!expect_same_run(paths, asked)) return with_choices(asked, cores);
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
        name == "network.kind" || name == "network.pooling" || name == "network.activation";
    if (!is_extended || is_shape || !state->automatic.contains(name))
      key.set(config, key.get(stored));
  }
  config = with_choices(config, cores);
  config.network.blocks = std::max(config.network.blocks, stored.network.blocks);
  config.network.channels = std::max(config.network.channels, stored.network.channels);
  return config;
}

void expect_comparable(const RunPaths& run, const Config& config) {
  if (!expect_same_run(run, config) || !newest_state(run)) return;
  const auto [key, amount] = config.budget.limit();
  const auto [earlier_key, earlier_amount] = run_config(run).budget.limit();
  if (earlier_key != key || earlier_amount > amount) {
    throw FolderTaken(run, fmt::format("a run with {} budget than {}: {}",
                                       earlier_key == key ? "a larger" : "another", key, amount));
  }
  if (earlier_amount < amount) {
    warn("runs that are extended follow another learning-rate schedule than new ones");
  }
}

}  // namespace orbital
