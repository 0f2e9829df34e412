#pragma once

#include <string>

#include <fmt/format.h>

#include "core/support/statistics.hpp"

namespace orbital {

inline std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

/// Returns a text such as "52.0% (45.1 to 58.8)".
inline std::string percent(const Interval& share) {
  if (std::isnan(share.low)) return percent(share.value);
  return fmt::format("{} ({:.1f} to {:.1f})", percent(share.value), 100 * share.low,
                     100 * share.high);
}

/// Returns a text such as "1:05" or "2:03:20".
inline std::string clock_time(double seconds) {
  const auto whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace orbital
