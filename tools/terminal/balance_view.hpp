#pragma once

#include <string>
#include <vector>

#include "core/support/json.hpp"
#include "training/study/balance.hpp"

namespace orbital {

/// Its own fields are those of its last stage.
Json balance_json(const Balance& balance);

std::string balance_view(const std::vector<Balance>& variants);
std::string balance_page(const std::vector<Balance>& variants);

}  // namespace orbital
