#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/players/searcher.hpp"

namespace orbital {

/// Holds the arguments of UGI's `go` command.
struct GoCommand {
  /// If the command names no limit, the player's own limits apply.
  std::optional<SearchLimits> limits;
  /// An infinite search answers only after `stop`.
  bool is_infinite = false;
  /// Lists the words that were not understood.
  std::vector<std::string> ignored{};
};

/// `words` follow the `go`. Unknown words and bad numbers are not refused, as an answer is owed.
GoCommand parse_go(const std::vector<std::string>& words, bool is_first_player);

}  // namespace orbital
