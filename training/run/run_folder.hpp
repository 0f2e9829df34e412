#pragma once

#include <optional>

#include "core/support/json.hpp"
#include "core/support/open_file.hpp"
#include "training/config/config.hpp"
#include "training/data/replay.hpp"
#include "training/run/run_identity.hpp"
#include "training/run/run_paths.hpp"
#include "training/run/run_state.hpp"

namespace orbital {

/// A snapshot is what a run holds in memory between generations.
struct Snapshot {
  RunState state;
  Model model;
  ReplayWindow replay;
};

/// Locks a run's folder against other processes. A generation counts once its state file is there,
/// so a kill at any moment loses at most the generation under way.
class RunFolder {
 public:
  /// Makes the folder, or opens the run in it. Throws FolderTaken, with nothing written, if it
  /// holds anything else, and an InputError if another process is training the run.
  RunFolder(const Path& folder, const Config& config);

  const RunPaths& paths() const { return paths_; }

  /// Loads the newest generation that is whole, or nothing if none was finished.
  std::optional<Snapshot> load() const;
  /// Makes the files agree with `state`: drops what came after it, and what a kill left half done.
  void roll_back_to(const RunState& state) const;
  void write_config(const Config& config) const;
  /// Call this before the first commit. The model is kept as checkpoint 0, even once it is beaten.
  void keep_initial_model(const Model& model) const;
  /// Returns the generation nearest to half-way among checkpoints that are sure to be kept, or 0.
  int halfway_to(const RunState& state) const;
  void commit(const Snapshot& snapshot, const Json& metrics);

 private:
  Snapshot load_generation(int generation) const;
  void roll_back_metrics(int last_generation) const;
  void publish_best(int generation) const;
  void thin(const RunState& state);

  RunPaths paths_;
  bool keeps_all_;
  std::optional<OpenFile> lock_;
  /// The last committed generation's window begins at this generation.
  int oldest_samples_ = 0;
};

}  // namespace orbital
