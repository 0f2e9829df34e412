#pragma once

#include <string>

#include "core/support/statistics.hpp"

namespace orbital {

// Numbers as people read them, in tables and reports.

std::string percent(double share);
/// "52.0% (45.1 to 58.8)".
std::string percent(const Interval& share);
/// "1:05" or "2:03:20".
std::string clock_time(double seconds);

}  // namespace orbital
