#pragma once

#include "training/solve.hpp"

namespace orbital {

inline constexpr std::int64_t kDefaultEffort = 200'000;

struct SuiteRequest : SolveRequest {
  int count = 0;
  /// The positions come from this player's games against itself.
  std::optional<PlayerChoice> source{};
  /// The solver may search so many positions to settle one.
  std::optional<std::int64_t> effort{};
  std::optional<std::string> out{};
  /// Receives each line as soon as it is known.
  std::function<void(const Json& line)> on_line = [](const Json&) {};
};

struct SuiteResult {
  std::optional<std::string> file;
  int positions = 0;

  Json json() const { return {{"file", or_null(file)}, {"positions", positions}}; }
};

/// Chooses distinct positions as docs/suites.md says, each from a game of its own. The threads do
/// not change them, and a larger count only adds to them.
SuiteResult make_suite(const SuiteRequest& request, const Game& game);
inline SuiteResult make_suite(const SuiteRequest& request) {
  const Game* known = request.source ? own_game(*request.source) : nullptr;
  return make_suite(request, request.position.state(known).game());
}

}  // namespace orbital
