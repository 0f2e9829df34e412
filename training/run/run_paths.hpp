#pragma once

#include <utility>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

/// Files that are numbered by generation, in one folder.
class NumberedFiles {
 public:
  NumberedFiles(Path folder, std::string extension)
      : folder_(std::move(folder)), extension_(std::move(extension)) {}

  const Path& folder() const { return folder_; }
  Path operator[](int generation) const;
  /// Those that exist, in rising order.
  std::vector<int> generations() const;

 private:
  Path folder_;
  std::string extension_;
};

/// Where a run keeps what: see docs/formats.md.
class RunPaths {
 public:
  explicit RunPaths(Path folder) : folder_(std::move(folder)) {}

  const Path& folder() const { return folder_; }
  /// Its path below the nearest folder called `runs`, or else its own name.
  std::string name() const;
  Path config() const { return folder_ / "config.yaml"; }
  Path metrics() const { return folder_ / "metrics.jsonl"; }
  Path provenance() const { return folder_ / "provenance.json"; }
  Path report() const { return folder_ / "report.html"; }
  /// TensorBoard's events, in a file that was begun at `time`.
  Path events(std::int64_t time) const;
  std::vector<Path> event_files() const;
  Path lock() const { return folder_ / ".lock"; }
  Path best() const { return folder_ / "best.safetensors"; }
  NumberedFiles checkpoints() const { return {folder_ / "checkpoints", ".safetensors"}; }
  NumberedFiles states() const { return {folder_ / "resume", ".state"}; }
  NumberedFiles samples() const { return {folder_ / "resume", ".samples"}; }

  bool is_run() const;

 private:
  Path folder_;
};

/// The runs in `folder` and in the folders that group them, sorted.
std::vector<RunPaths> find_runs(const Path& folder);

/// For a run of a game with options. A colon would read as the start of a player's options.
std::string folder_name_for(std::string game_name);

/// A generation's number as in its file's name: `0007`.
std::string generation_name(int generation);

}  // namespace orbital
