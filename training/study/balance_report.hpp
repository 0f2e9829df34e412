#pragma once

#include "core/support/json.hpp"
#include "training/study/balance.hpp"

namespace orbital {

inline constexpr const char* kBalanceSummary =
    "Each game by its strongest player, with 95% intervals:";

/// The first row has the headings.
using TextRows = std::vector<std::vector<std::string>>;

TextRows stage_rows(const Balance& balance);
TextRows variant_rows(const std::vector<Balance>& variants);
std::string title_of(const Balance& balance);

/// The top-level fields are those of the last stage.
Json balance_json(const Balance& balance);
std::string balance_page(const std::vector<Balance>& variants);

}  // namespace orbital
