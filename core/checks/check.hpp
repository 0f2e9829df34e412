#pragma once

#include "core/checks/conformance.hpp"
#include "core/support/json.hpp"
#include "core/support/parallel.hpp"

namespace orbital {

struct CheckRequest {
  /// If it has no options, each listed value of each option is tried in turn.
  std::string game{};
  /// So many random games are played in each variant.
  int games = 200;
  std::uint64_t seed = 1;
  int threads = available_threads();
};

struct CheckResult {
  std::vector<std::pair<std::string, ConformanceReport>> variants;

  bool passes() const;
  Json json() const;
};

CheckResult check(const CheckRequest& request);

}  // namespace orbital
