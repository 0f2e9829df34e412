#pragma once

#include <string>

#include "core/support/statistics.hpp"

namespace orbital {

// These functions format numbers for tables and reports.

std::string percent(double share);
/// Returns a text such as "52.0% (45.1 to 58.8)".
std::string percent(const Interval& share);
/// Returns a text such as "1:05" or "2:03:20".
std::string clock_time(double seconds);

}  // namespace orbital
