#pragma once

#include "training/arena/rating_table.hpp"

namespace orbital {

struct RatingsRequest {
  std::vector<std::string> files{};
  /// Lets games with different openings, starts or options make one table.
  bool pools = false;
  TableRequest table{};
};

/// Fits ratings to files of recorded games.
RatingTable rate_records(const RatingsRequest& request);

}  // namespace orbital
