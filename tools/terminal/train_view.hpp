#pragma once

#include <string>

#include "core/support/json.hpp"

namespace orbital {

/// A line of a run's metrics, for whoever watches it train.
std::string generation_view(const Json& metrics);

}  // namespace orbital
