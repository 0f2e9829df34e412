#include "training/run/run_paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/text.hpp"

namespace orbital {

namespace {

/// TensorBoard looks for "tfevents" in a name.
constexpr const char* kEvents = "events.out.tfevents.orbital";

}  // namespace

std::string generation_name(int generation) { return fmt::format("{:04}", generation); }

Path NumberedFiles::operator[](int generation) const {
  return folder_ / (generation_name(generation) + extension_);
}

std::vector<int> NumberedFiles::generations() const {
  std::vector<int> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const int generation =
        static_cast<int>(parse_integer(entry.path().stem().string()).value_or(0));
    if (generation > 0 && entry.path() == (*this)[generation]) found.push_back(generation);
  }
  std::ranges::sort(found);
  return found;
}

std::vector<RunPaths> find_runs(const Path& folder) {
  namespace fs = std::filesystem;
  constexpr int kDeepestRun = 2;
  constexpr auto kOptions = fs::directory_options::follow_directory_symlink |
                            fs::directory_options::skip_permission_denied;
  std::vector<RunPaths> runs;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, kOptions, error), end; !error && entry != end;
       entry.increment(error)) {
    const RunPaths run(entry->path());
    if (run.is_run()) runs.push_back(run);
    if (run.is_run() || entry.depth() >= kDeepestRun) entry.disable_recursion_pending();
  }
  std::ranges::sort(runs, {}, &RunPaths::folder);
  return runs;
}

std::string folder_name_for(std::string game_name) {
  std::ranges::replace_if(game_name, [](char c) { return c == ':' || c == ',' || c == '/'; }, '-');
  return game_name;
}

std::string RunPaths::name() const {
  const Path whole = (absolute(folder_) / "").lexically_normal().parent_path();
  for (Path above = whole.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (above.filename() == "runs") return whole.lexically_relative(above).string();
  }
  return whole.filename().string();
}

Path RunPaths::events(std::int64_t time) const {
  return folder_ / fmt::format("{}.{:020}", kEvents, time);
}

std::vector<Path> RunPaths::event_files() const {
  std::vector<Path> files;
  for (const Path& file : std::filesystem::directory_iterator(folder_)) {
    if (file.filename() == kEvents || file.stem() == kEvents) files.push_back(file);
  }
  return files;
}

bool RunPaths::is_run() const {
  std::error_code ignored;
  return exists(best(), ignored) ||
         (exists(config(), ignored) && is_directory(checkpoints().folder(), ignored));
}

}  // namespace orbital
