#pragma once

#include <utility>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

/// Names the files of one folder by their generation.
class NumberedFiles {
 public:
  NumberedFiles(Path folder, std::string extension)
      : folder_(std::move(folder)), extension_(std::move(extension)) {}

  const Path& folder() const { return folder_; }
  Path operator[](int generation) const;
  /// Lists the generations whose files exist, in rising order.
  std::vector<int> generations() const;

 private:
  Path folder_;
  std::string extension_;
};

/// docs/formats.md describes the files of a run.
class RunPaths {
 public:
  explicit RunPaths(Path folder) : folder_(std::move(folder)) {}

  const Path& folder() const { return folder_; }
  /// Returns the path below the nearest folder called `runs`, or else the folder's own name.
  std::string name() const;
  Path config() const { return folder_ / "config.yaml"; }
  Path metrics() const { return folder_ / "metrics.jsonl"; }
  Path provenance() const { return folder_ / "provenance.json"; }
  Path report() const { return folder_ / "report.html"; }
  /// Names the file of TensorBoard events that was begun at `time`.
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

/// Lists the runs in `folder` and in the folders that group them, sorted.
std::vector<RunPaths> find_runs(const Path& folder);

/// A run's folder must have no colon in its name, which would start a player's options.
std::string folder_name_for(std::string game_name);

/// Pads a generation's number as its file's name does: `0007`.
std::string generation_name(int generation);

}  // namespace orbital
