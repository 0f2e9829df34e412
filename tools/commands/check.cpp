#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

std::string check_view(const CheckResult& result) {
  std::string text;
  for (const auto& [game, report] : result.variants) {
    if (report.violations.empty())
      text += fmt::format("ok      {}: {} in {} positions\n", game,
                          join(conformance_checks(), ", "), report.positions);
    for (const Violation& violation : report.violations) {
      text += fmt::format(
          "{}  {}, {}: {}\n        in position \"{}\"\n        reached by --moves \"{}\"\n",
          bold("FAILED"), game, violation.check, violation.explanation, violation.position,
          join(violation.moves, " "));
    }
  }
  return text;
}

}  // namespace

ExitStatus check_command(Arguments& arguments) {
  CheckRequest request;
  arguments.describe("check gadis:rim=WW..BB..");
  arguments.required("GAME", request.game,
                     "With no options, each option's values are tried in turn");
  arguments.integer("--games", request.games, {1, 10'000'000},
                    "Random games for each variant (default 200)");
  arguments.integer("--seed", request.seed, Compute::kSeeds, "Seed of those games (default 1)");
  declare_threads(arguments, request.threads);
  const bool json = parse_with_json(arguments);

  const CheckResult result = check(request);
  print_result(result, json, check_view);
  return result.passes() ? Done : Failed;
}

}  // namespace orbital
