#pragma once

#include <functional>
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

struct ListedRun {
  std::string id;
  RunPaths paths;
};

/// Lists what the server offers. It reads the runs anew each time, so one that trains shows up.
class Catalogue {
 public:
  /// `models` are those that the command line named.
  Catalogue(Path runs, std::vector<PlayerSpec> models, Compute compute);

  /// The strongest come first.
  std::vector<ListedPlayer> players(const Game& game) const;
  std::vector<ListedRun> runs() const;

 private:
  std::vector<ListedPlayer> models(const Game& game) const;

  Path runs_;
  std::vector<PlayerSpec> named_models_;
  Compute compute_;
};

}  // namespace orbital
