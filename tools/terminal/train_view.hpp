#pragma once

#include <string>

#include "core/support/json.hpp"

namespace orbital {

/// Formats one generation's metrics for whoever watches a run train.
std::string generation_view(const Json& metrics);

}  // namespace orbital
