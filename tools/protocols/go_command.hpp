#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/players/searcher.hpp"

namespace orbital {

/// What a `go` asks for.
struct GoCommand {
  /// Nothing if it names no limit, and the player's own apply.
  std::optional<SearchLimits> limits;
  /// The answer waits for `stop`.
  bool is_infinite = false;
  /// The words that meant nothing.
  std::vector<std::string> ignored{};
};

/// `words` follow the `go`. Unknown words and bad numbers are not refused, as an answer is owed.
GoCommand parse_go(const std::vector<std::string>& words, bool is_first_player);

}  // namespace orbital
