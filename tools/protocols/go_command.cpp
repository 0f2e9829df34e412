#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/support/text.hpp"
#include "tools/protocols/engine_player.hpp"
#include "tools/protocols/ugi_engine.hpp"

namespace orbital {
namespace {

/// A tree search has no depth, so each level of `go depth` doubles this many simulations.
constexpr double kSimulationsAtDepthZero = 100;

}  // namespace

GoCommand parse_go(const std::vector<std::string>& words, bool is_first_player) {
  static const std::set<std::string> keywords{"movetime", "p1time",    "p2time", "p1inc",
                                              "p2inc",    "movestogo", "nodes",  "depth"};
  GoCommand go;
  std::map<std::string, double> given;
  bool lists_steps = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto number = i + 1 < words.size() ? parse_number(words[i + 1]) : std::nullopt;
    if (words[i] == "infinite") {
      go.is_infinite = true;
    } else if (number && keywords.contains(words[i])) {
      given[words[i++]] = *number;
    } else if (words[i] == "searchmoves") {
      lists_steps = true;
    } else {
      (lists_steps ? go.only : go.ignored).push_back(words[i]);
    }
  }

  // Where two limits are of one kind, the tighter holds.
  std::optional<double> milliseconds;
  std::optional<double> simulations;
  const auto tighten = [](std::optional<double>& limit, double value) {
    limit = std::min(value, limit.value_or(value));
  };
  const std::string player = is_first_player ? "p1" : "p2";
  if (given.contains("movetime")) tighten(milliseconds, given["movetime"]);
  if (given.contains(player + "time")) {
    const double clock = given[player + "time"];
    const double steps = given["movestogo"] >= 1 ? 2 * given["movestogo"] : kStepsToPlanFor;
    tighten(milliseconds, std::min(clock / 2, clock / steps + given[player + "inc"] / 3));
  }
  if (given.contains("nodes")) tighten(simulations, given["nodes"]);
  if (given.contains("depth"))
    tighten(simulations, kSimulationsAtDepthZero * std::exp2(given["depth"]));

  if (go.is_infinite || milliseconds || simulations) go.limits.emplace();
  if (milliseconds) go.limits->seconds = *milliseconds / 1000;
  if (simulations) {
    go.limits->simulations =
        std::llround(std::clamp<double>(*simulations, 1, Search::kMostSimulations));
  }
  return go;
}

}  // namespace orbital
