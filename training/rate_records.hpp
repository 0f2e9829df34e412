#pragma once

#include "training/arena/rating_table.hpp"

namespace orbital {

struct RatingsRequest {
  std::vector<std::string> files{};
  /// Whether games of different contests may make one table.
  bool pools = false;
  TableRequest table{};
};

/// The job of `orbital ratings`.
RatingTable rate_records(const RatingsRequest& request);

}  // namespace orbital
