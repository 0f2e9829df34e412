#include <algorithm>

#include "core/checks/conformance.hpp"
#include "core/registry.hpp"

namespace orbital {

bool CheckResult::passes() const {
  return std::ranges::all_of(variants,
                             [](const auto& variant) { return variant.second.violations.empty(); });
}

Json CheckResult::json() const {
  Json json{{"ok", passes()}, {"checks", conformance_checks()}};
  for (const auto& [game, report] : variants) {
    Json failures = Json::array();
    for (const auto& [check, explanation, position, moves] : report.violations)
      failures.push_back({{"check", check},
                          {"explanation", explanation},
                          {"position", position},
                          {"moves", moves}});
    json["variants"].push_back(
        {{"game", game}, {"positions", report.positions}, {"failures", failures}});
  }
  return json;
}

CheckResult check(const CheckRequest& request) {
  const Game& game = find_game(request.game);
  const auto names = request.game.find(':') == std::string::npos ? variants_of(game.info())
                                                                 : std::vector{game.name()};
  CheckResult result{decltype(result.variants)(names.size())};
  run_jobs(std::ssize(names), request.threads, [&](std::int64_t i, int /*worker*/) {
    result.variants[i] = {names[i],
                          check_conformance(find_game(names[i]), request.games, request.seed)};
  });
  return result;
}

}  // namespace orbital
