#include "training/run/run_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "nn/checkpoint.hpp"
#include "training/config/config_file.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = 16'384 * kMegabyte;
/// Besides those that were rated.
constexpr int kRecentCheckpoints = 10;

/// Nothing but what a run that was killed in its first moments leaves.
bool is_unused(const RunPaths& paths) {
  return std::ranges::all_of(fs::directory_iterator(paths.folder()), [&](const auto& entry) {
    return entry.path() == partial_path(paths.config()) ||
           (entry.path() == paths.checkpoints().folder() && fs::is_empty(entry.path()));
  });
}

template <class Unwanted>
void remove_generations(const NumberedFiles& files, Unwanted unwanted) {
  for (const int generation : files.generations()) {
    if (unwanted(generation)) fs::remove(files[generation]);
  }
}

/// The whole lines of the metrics, up to `last_generation`.
std::string metrics_until(const Path& file, int last_generation) {
  if (!exists(file)) return "";
  std::string kept;
  for (const std::string& line : split(read_file(file, kLargestFile), '\n')) {
    const Json metrics = Json::parse(line, nullptr, false);
    if (metrics.contains("generation") && metrics["generation"].is_number_unsigned() &&
        metrics["generation"] <= last_generation) {
      kept += line + '\n';
    }
  }
  return kept;
}

}  // namespace

RunFolder::Lock::Lock(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw InputError(fmt::format("cannot use {} as the run's folder: {}", quote(folder.string()),
                                 error ? error.message() : std::strerror(errno)));
  }
  // Other failures mean a file system without locks, which is no reason not to train.
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw InputError("another process is training the run in " + quote(folder.string()));
  }
}

RunFolder::Lock::~Lock() { ::close(descriptor_); }

RunFolder::RunFolder(const Path& folder, const Config& config) : paths_(folder), lock_(folder) {
  if (is_unused(paths_)) return;
  if (!paths_.is_run() || !exists(paths_.config())) refuse("files that are not a run");
  const std::vector<std::string> differences =
      config_differences(load_config(paths_.config().string()), config);
  if (!differences.empty()) refuse("a run with " + join(differences, "; "));
}

void RunFolder::refuse(const std::string& difference) const {
  const std::string base = (paths_.folder() / "").parent_path().string();
  int number = 2;
  while (fs::exists(fmt::format("{}-{}", base, number))) ++number;
  throw InputError(fmt::format("{} holds {}\nto start a new run, use --out {}", quote(base),
                               difference, quote(fmt::format("{}-{}", base, number))));
}

Snapshot RunFolder::load_generation(int generation) const {
  Model model = load_checkpoint(paths_.checkpoints()[generation]);
  const Game& game = *model.game;
  RunState state = parse_run_state(read_file(paths_.states()[generation], kLargestFile),
                                   model.parameters.size());
  load_checkpoint(paths_.checkpoints()[state.best_generation]);
  ReplayWindow replay(game);
  for (int old = state.first_in_window(); old <= generation; ++old) {
    replay.add(Samples::from_bytes(read_file(paths_.samples()[old], kLargestFile), game.layout()));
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
  if (!checkpoints.empty() && checkpoints.back() > 1) {
    refuse("a run that cannot be resumed (" + cause + "), though --init can take its weights");
  }
  return std::nullopt;
}

void RunFolder::settle(const RunState& state) const {
  for (const NumberedFiles& files : {paths_.states(), paths_.checkpoints(), paths_.samples()}) {
    remove_generations(files, [&](int generation) { return generation > state.generation; });
    fs::remove(partial_path(files[state.generation + 1]));
  }
  write_file_if_changed(paths_.metrics(), metrics_until(paths_.metrics(), state.generation));
  if (state.best_generation > 0) publish_best(state.best_generation);
}

void RunFolder::write_config(const Config& config) const {
  fs::create_directories(paths_.checkpoints().folder());
  write_file_if_changed(paths_.config(), config_yaml(config));
  fs::create_directories(paths_.states().folder());
}

void RunFolder::publish_best(int generation) const {
  write_file_if_changed(paths_.best(), read_file(paths_.checkpoints()[generation], kLargestFile));
}

void RunFolder::commit(const Snapshot& snapshot, const Json& metrics) {
  const RunState& state = snapshot.state;
  write_file_atomically(paths_.samples()[state.generation], snapshot.replay.newest().to_bytes());
  write_file_atomically(paths_.checkpoints()[state.generation], checkpoint_bytes(snapshot.model));
  append_to_file(paths_.metrics(), json_line(metrics) + '\n');
  write_file_atomically(paths_.states()[state.generation], run_state_bytes(state));
  if (state.best_generation == state.generation) publish_best(state.generation);
  thin(state);
}

/// It keeps what the generation before needs too, in case the newest gets damaged.
void RunFolder::thin(const RunState& state) {
  remove_generations(paths_.checkpoints(), [&](int generation) {
    return generation <= state.generation - kRecentCheckpoints &&
           std::ranges::find(state.rated, generation) == state.rated.end();
  });
  remove_generations(paths_.states(), [&](int old) { return old < state.generation - 1; });
  remove_generations(paths_.samples(), [&](int old) { return old < oldest_samples_; });
  oldest_samples_ = state.first_in_window();
}

}  // namespace orbital
