#include "training/run/run_folder.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

/// This many recent checkpoints are kept, besides the rated ones and the milestones.
constexpr int kRecentCheckpoints = 10;

/// Each doubling of the generations has four milestones, so one is always near half-way.
bool is_milestone(int generation) {
  return std::bit_width(static_cast<unsigned>(generation)) -
             std::countr_zero(static_cast<unsigned>(generation)) <=
         3;
}

bool is_kept(int generation, const RunState& state) {
  return generation > state.generation - kRecentCheckpoints ||
         generation == state.best_generation || std::ranges::count(state.rated, generation) > 0 ||
         (is_milestone(generation) && 5 * generation >= 2 * state.generation);
}

template <class Unwanted>
void remove_generations(const NumberedFiles& files, Unwanted unwanted) {
  for (const int generation : files.generations()) {
    if (unwanted(generation)) fs::remove(files[generation]);
  }
}

/// Returns whether a file holds more than Orbital would write for `config`, the budget aside.
bool is_edited(const Path& file, const Config& config) {
  try {
    return !config_differences(load_config(file), config).empty() ||
           read_file(file, kLargestConfig).find('#') != std::string::npos;
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

RunFolder::RunFolder(const Path& folder, const Config& config)
    : paths_(folder), keeps_all_(config.kept_checkpoints == KeptCheckpoints::All) {
  expect_same_run(paths_, config);
  try {
    fs::create_directories(folder);
    lock_.emplace(paths_.lock());
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot use {} as the run's folder: {}", quote(folder.string()),
                                 error.code().message()));
  }
  if (!lock_->lock(OpenFile::Wait::No)) {
    throw InputError("another process is training the run in " + quote(folder.string()));
  }
  expect_same_run(paths_, config);  // Another process may have made its run here meanwhile.
}

Snapshot RunFolder::load_generation(int generation) const {
  Model model = load_checkpoint(paths_.checkpoints()[generation]);
  const Game& game = *model.game;
  RunState state = parse_run_state(read_file(paths_.states()[generation], kLargestRunFile));
  for (std::vector<float>* moments : {&state.optimiser.mean, &state.optimiser.mean_square}) {
    if (!moments->empty()) widen_to_planes(model.architecture, *moments);
  }
  if (state.user_learner.empty() &&
      (state.optimiser.mean.size() != model.architecture.table_start() ||
       std::ssize(state.optimiser.row_mean_square) != model.architecture.pattern_index().rows())) {
    throw InputError("its state is of another network than its checkpoint");
  }
  load_checkpoint(paths_.checkpoints()[state.best_generation]);
  ReplayWindow replay(game);
  for (int old = state.first_in_window(); old <= generation; ++old) {
    replay.add(
        Samples::from_bytes(read_file(paths_.samples()[old], kLargestRunFile), game.layout()));
  }
  return {std::move(state), std::move(model), std::move(replay)};
}

std::optional<Snapshot> RunFolder::load() const {
  std::vector<int> generations = paths_.states().generations();
  std::string cause = "its resume folder holds no state";
  for (; !generations.empty(); generations.pop_back()) {
    try {
      return load_generation(generations.back());
    } catch (const InputError& error) {
      cause = error.what();
      warn(fmt::format("generation {} cannot be resumed: {}", generations.back(), cause));
    }
  }
  const std::vector<int> checkpoints = paths_.checkpoints().generations();
  // A kill in the first commit leaves that generation's samples, and perhaps its checkpoint.
  const bool has_only_begun =
      checkpoints.empty() || (checkpoints.back() == 1 && exists(paths_.samples()[1]));
  if (has_only_begun && !exists(paths_.best())) return std::nullopt;
  throw FolderTaken(
      paths_, "a run that cannot be resumed: " + cause.substr(0, cause.find('\n')),
      exists(paths_.best()) ? paths_.best() : paths_.checkpoints()[checkpoints.back()]);
}

void RunFolder::roll_back_metrics(int last_generation) const {
  std::string kept;
  int unread = 0;
  // A kill can cut the last line short, or leave that of a generation which does not count.
  bool ends_unread = false;
  const auto take = [&](const std::string& line) {
    const Json metrics = Json::parse(line, nullptr, false);
    const bool is_metrics =
        metrics.contains("generation") && metrics["generation"].is_number_unsigned();
    ends_unread = !is_metrics || metrics["generation"] > last_generation;
    unread += ends_unread ? 1 : 0;
    if (!ends_unread) kept += line + '\n';
  };
  if (exists(paths_.metrics())) for_each_line(paths_.metrics(), take);
  if (unread > 1 || (unread == 1 && (!ends_unread || (kept.empty() && last_generation > 0))))
    keep_earlier_file(paths_.metrics());
  write_file_if_changed(paths_.metrics(), kept);
}

void RunFolder::roll_back_to(const RunState& state) const {
  // A model is dropped unseen only if a kill left it, or if it is a copy of one that stays.
  const NumberedFiles checkpoints = paths_.checkpoints();
  for (const int generation : checkpoints.generations()) {
    if (generation > state.generation + 1) keep_earlier_file(checkpoints[generation]);
  }
  if (exists(paths_.best())) {
    const std::string best = read_file(paths_.best(), kLargestRunFile);
    const auto is_original = [&](int generation) {
      return file_holds(checkpoints[generation], best);
    };
    if (!is_original(state.best_generation) && std::ranges::none_of(state.rated, is_original) &&
        !(state.rated.empty() && is_original(state.generation - 1)))
      keep_earlier_file(paths_.best());
  }
  for (const NumberedFiles& files : {paths_.states(), paths_.checkpoints(), paths_.samples()}) {
    remove_generations(files, [&](int generation) { return generation > state.generation; });
    fs::remove(partial_path(files[state.generation + 1]));
  }
  roll_back_metrics(state.generation);
  if (state.generation > 0) publish_best(state.best_generation);
}

void RunFolder::write_config(const Config& config) const {
  fs::create_directories(paths_.checkpoints().folder());
  if (exists(paths_.config()) &&
      is_edited(paths_.config(), newest_state(paths_) ? run_config(paths_) : config))
    keep_earlier_file(paths_.config());
  write_file_if_changed(paths_.config(), config_yaml(config));
  fs::create_directories(paths_.states().folder());
}

void RunFolder::publish_best(int generation) const {
  write_file_if_changed(paths_.best(),
                        read_file(paths_.checkpoints()[generation], kLargestRunFile));
}

void RunFolder::keep_initial_model(const Model& model) const {
  write_file_atomically(paths_.checkpoints()[0], checkpoint_bytes(model));
}

int RunFolder::halfway_to(const RunState& state) const {
  const int generation = state.generation;
  std::vector<int> earlier = paths_.checkpoints().generations();
  std::erase_if(earlier, [&](int old) { return old >= generation || !is_kept(old, state); });
  return earlier.empty() ? 0 : std::ranges::min(earlier, {}, [&](int old) {
    return std::abs(2 * old - generation);
  });
}

void RunFolder::commit(const Snapshot& snapshot, const Json& metrics) {
  const RunState& state = snapshot.state;
  write_file_atomically(paths_.samples()[state.generation], snapshot.replay.newest().to_bytes());
  write_file_atomically(paths_.checkpoints()[state.generation], checkpoint_bytes(snapshot.model));
  append_to_file(paths_.metrics(), json_line(metrics) + '\n');
  write_file_atomically(paths_.states()[state.generation], run_state_bytes(state));
  if (state.best_generation == state.generation || state.generation == 1)
    publish_best(state.best_generation);
  thin(state);
}

/// What the previous generation needs is kept too, in case the newest gets damaged.
void RunFolder::thin(const RunState& state) {
  remove_generations(paths_.checkpoints(),
                     [&](int generation) { return !keeps_all_ && !is_kept(generation, state); });
  remove_generations(paths_.states(), [&](int old) { return old < state.generation - 1; });
  remove_generations(paths_.samples(), [&](int old) { return old < oldest_samples_; });
  oldest_samples_ = state.first_in_window();
}

}  // namespace orbital
