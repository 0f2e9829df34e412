#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/support/line_reader.hpp"
#include "search/players/searcher.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

struct GoCommand {
  /// If the command names no limit, the player's own limits apply.
  std::optional<SearchLimits> limits;
  /// An infinite search answers only after `stop`.
  bool is_infinite = false;
  /// Holds the steps after `searchmoves`.
  std::vector<std::string> only{};
  /// Lists the words that were not understood.
  std::vector<std::string> ignored{};
};

/// `words` follow the `go`. Unknown words and bad numbers are not refused, as an answer is owed.
GoCommand parse_go(const std::vector<std::string>& words, bool is_first_player);

/// Plays through the Universal Game Interface until `quit` or the end of `input`. A bad command
/// gets an `info string`, and nothing worse. `game` may be null, until an option gives one.
void speak_ugi(const PlayerChoice& player, const Game* game, const Compute& compute,
               LineReader&& input);

}  // namespace orbital
