#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "core/registry.hpp"
#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

std::string report_view(const std::string& game, const ConformanceReport& report) {
  if (report.violations.empty()) {
    return fmt::format("ok      {}: {} in {} positions\n", game, join(conformance_checks(), ", "),
                       report.positions);
  }
  std::string text;
  for (const Violation& violation : report.violations) {
    text += fmt::format(
        "{}  {}, {}: {}\n        in position \"{}\"\n        reached by --moves \"{}\"\n",
        bold("FAILED"), game, violation.check, violation.explanation, violation.position,
        join(violation.moves, " "));
  }
  return text;
}

Json report_json(const std::string& game, const ConformanceReport& report) {
  Json failures = Json::array();
  for (const Violation& violation : report.violations) {
    failures.push_back({{"check", violation.check},
                        {"explanation", violation.explanation},
                        {"position", violation.position},
                        {"moves", violation.moves}});
  }
  return {{"game", game}, {"positions", report.positions}, {"failures", failures}};
}

class Check final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Test a game against the game contract", "check gadis:rim=WW..BB..");
    arguments.positional("GAME", Arguments::Count::One,
                         "With no options, each option's values are tried in turn",
                         Arguments::store_in(name_));
    arguments.integer("--games", games_, {1, 10'000'000},
                      "Random games for each variant (default 200)");
    arguments.integer("--seed", seed_, {0, INT64_MAX}, "Seed of those games (default 1)");
    declare_threads(arguments, threads_);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const Game& named = find_game(name_);
    const std::vector<std::string> variants = name_.find(':') == std::string::npos
                                                  ? variants_of(named.info())
                                                  : std::vector{named.name()};
    std::vector<ConformanceReport> reports(variants.size());
    run_jobs(std::ssize(variants), threads_, [&](std::int64_t i, int /*worker*/) {
      reports[i] = check_conformance(find_game(variants[i]), games_, seed_);
    });

    bool passes = true;
    Json results = Json::array();
    for (std::size_t i = 0; i < variants.size(); ++i) {
      passes = passes && reports[i].violations.empty();
      results.push_back(report_json(variants[i], reports[i]));
      if (!json_) print(report_view(variants[i], reports[i]));
    }
    if (json_)
      print_line(
          json_line({{"ok", passes}, {"checks", conformance_checks()}, {"variants", results}}));
    return passes ? Done : Failed;
  }

 private:
  std::string name_;
  int games_ = 200;
  std::uint64_t seed_ = 1;
  int threads_ = available_threads();
  bool json_ = false;
};

}  // namespace

CommandPointer check_command() { return std::make_unique<Check>(); }

}  // namespace orbital
