#include "training/measure_balance.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {

Json BalanceResult::json() const {
  Json json{{"report", report.string()}};
  for (const Balance& balance : variants) json["variants"].push_back(balance_json(balance));
  return json;
}

BalanceResult measure_balance(const BalanceRequest& request) {
  if (request.games.empty()) throw InputError("name at least one game, such as neutron:size=7");
  std::vector<PlannedRun> runs;
  std::set<std::string> games;
  std::set<std::string> overridden;
  for (const std::string& name : request.games) {
    Config config = balance_config(find_game(name));
    overridden = apply_overrides(config, request.overrides, request.compute.given_seed);
    if (overridden.contains("game")) throw InputError("name each game by itself, without game=");
    if (!games.insert(config.game).second) throw InputError(quote(config.game) + " is named twice");
    expect_trainable(config);
    runs.push_back({RunPaths(request.folder() / folder_name_for(config.game)), config});
  }
  expect_comparable(runs);

  BalanceResult result{request.folder() / "balance.html"};
  for (const PlannedRun& run : runs) {
    note(fmt::format("game {} of {}: {}", result.variants.size() + 1, runs.size(),
                     printable(run.config.game)));
    result.variants.push_back(
        study_balance(run.config, request.options(run.paths.folder(), overridden), request.plan));
  }
  write_file_atomically(result.report, balance_page(result.variants));
  return result;
}

}  // namespace orbital
