// Live analysis over GTP, in the words of Leela Zero's `lz-analyze`.

#pragma once

#include <span>

#include "search/players/analysis.hpp"

namespace orbital {

struct LiveAnalysisRequest {
  Side side;
  double seconds_between_reports = 1;
  std::vector<std::string> allowed;
  std::vector<std::string> avoided;

  /// Reads `[COLOUR] [interval] [CENTISECONDS] [allow|avoid COLOUR POINTS DEPTH]...`.
  LiveAnalysisRequest(std::span<const std::string> words, Side to_move);

  /// Searches within `limits`, and gives `send` a line of `info` at each interval, and at the end.
  void run(Searcher& searcher, const State& state, SearchLimits limits,
           const std::function<void(const std::string&)>& send) const;
};

}  // namespace orbital
