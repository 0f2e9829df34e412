#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "search/solver/solver.hpp"
#include "search/solver/table.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {

/// Points `cache_folder()` at a new, empty folder while it lives.
class TempCache {
 public:
  TempCache() {
    if (const char* before = std::getenv(kVariable)) before_ = before;
    ::setenv(kVariable, folder_.path().c_str(), 1);
  }
  TempCache(const TempCache&) = delete;
  TempCache& operator=(const TempCache&) = delete;
  ~TempCache() {
    if (before_) {
      ::setenv(kVariable, before_->c_str(), 1);
    } else {
      ::unsetenv(kVariable);
    }
  }

  const TempFolder& folder() const { return folder_; }

 private:
  static constexpr const char* kVariable = "ORBITAL_CACHE";

  TempFolder folder_;
  std::optional<std::string> before_;
};

using Outcomes = std::map<std::string, int>;

inline Outcomes outcomes_by_name(Solver& solver, const State& state) {
  Outcomes found;
  for (const StepOutcome& step : solver.outcomes(state)) {
    found[state.step_name(step.action)] = step.outcome;
  }
  return found;
}

/// A Neutron position that is not finished, with the pieces anywhere and either side and phase.
inline State scattered_state(const Game& game, Random& random) {
  const int columns = game.layout().columns;
  std::string cells = std::string(columns, 'w') + std::string(columns, 'b') + "n";
  cells.resize(game.layout().cells(), '.');
  while (true) {
    random.shuffle(cells);
    PositionText text{{},
                      random.chance(0.5) ? Side::White : Side::Black,
                      random.chance(0.5) ? "pawn" : "neutron"};
    for (int at = 0; at < std::ssize(cells); at += columns) {
      text.rows.push_back(cells.substr(at, columns));
    }
    if (State state(game, text.str()); !state.finished()) return state;
  }
}

/// A Connect Four position with so many empty cells, if random steps that do not win reach one.
inline std::optional<State> connect4_ending(const Game& game, int empty_cells, Random& random) {
  State state(game);
  while (state.steps() < game.layout().cells() - empty_cells) {
    ActionList quiet = state.legal_actions();
    quiet.remove_if([&](Action action) { return state.result_after(action).has_value(); });
    if (quiet.empty()) return std::nullopt;
    state.play(random.pick(quiet));
  }
  return state;
}

}  // namespace orbital

/// For tests of the real game. They never build its table, which takes minutes.
#define SKIP_WITHOUT_TABLE(game) \
  if (!orbital::find_table(game)) GTEST_SKIP() << "no table: " << orbital::table_advice(game)
