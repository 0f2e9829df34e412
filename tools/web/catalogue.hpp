#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "training/players/player_spec.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {

/// One request may spend this long on finding its player and on thinking.
inline constexpr double kSecondsToAnswer = 10;

struct ListedPlayer {
  /// Requests name the player by this id, which is only compared, never opened or parsed.
  std::string id;
  std::string label;
  /// A player that searches a tree takes a number of simulations, and gives values.
  bool searches = false;
  std::function<PlayerSpec()> load;
  std::optional<RunPaths> run{};

  bool gives_values() const { return searches || id == "perfect"; }
};

/// Lists what the server offers. It reads the runs anew each time, so one that trains shows up.
class Catalogue {
 public:
  /// `models` are those that the command line named.
  Catalogue(Path runs, std::vector<PlayerSpec> models, Compute compute)
      : runs_(std::move(runs)), named_models_(std::move(models)), compute_(std::move(compute)) {}

  /// The strongest come first.
  std::vector<ListedPlayer> players(const Game& game) const;
  /// The keys are the runs' paths below the folder.
  std::map<std::string, RunPaths> runs() const;

 private:
  std::vector<ListedPlayer> models(const Game& game) const;

  Path runs_;
  std::vector<PlayerSpec> named_models_;
  Compute compute_;
};

}  // namespace orbital
