#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/support/json.hpp"
#include "training/arena/summary.hpp"
#include "training/report/html.hpp"

namespace orbital {

/// A stage is one player's games against itself.
struct BalanceStage {
  /// The checkpoint's generation and minutes of training are both 0 for random play.
  int generation = 0;
  double minutes = 0;
  int simulations = 0;
  PlaySummary play{};
};

struct Balance {
  const Game* game = nullptr;
  /// The stages grow stronger: random play, checkpoints of the run, and its last with more search.
  std::vector<BalanceStage> stages{};
  /// The value is the first player's, if the solver proves it.
  std::optional<int> exact_value{};
};

inline constexpr const char* kBalanceSummary =
    "Each game by its strongest player, with 95% intervals:";

TextRows stage_rows(const Balance& balance);
TextRows variant_rows(const std::vector<Balance>& variants);
std::string title_of(const Balance& balance);

/// The top-level fields are those of the last stage.
Json balance_json(const Balance& balance);
std::string balance_page(const std::vector<Balance>& variants);

}  // namespace orbital
