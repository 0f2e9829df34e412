#include "tools/ugi/go_command.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace orbital {
namespace {

/// The share of the clock that one step takes.
constexpr double kStepsToPlanFor = 30;
/// A tree search has no depth, so each level of `go depth` doubles this many simulations.
constexpr double kSimulationsAtDepthZero = 100;

}  // namespace

GoCommand parse_go(const std::vector<std::string>& words, Side mover) {
  const auto number_after = [&](std::string_view keyword) -> std::optional<double> {
    const auto found = std::ranges::find(words, keyword);
    return words.end() - found < 2 ? std::nullopt : parse_number(found[1]);
  };
  const bool is_first = mover == Side::White;
  std::optional<double> milliseconds = number_after("movetime");
  if (const auto clock = number_after(is_first ? "p1time" : "p2time")) {
    const double increment = number_after(is_first ? "p1inc" : "p2inc").value_or(0);
    milliseconds = std::min(*clock / 2, *clock / kStepsToPlanFor + increment / 3);
  }
  std::optional<double> simulations = number_after("nodes");
  if (const auto depth = number_after("depth"))
    simulations = kSimulationsAtDepthZero * std::exp2(*depth);

  GoCommand go{std::nullopt, std::ranges::count(words, "infinite") > 0};
  if (go.is_infinite || milliseconds || simulations) go.limits.emplace();
  if (milliseconds) go.limits->seconds = *milliseconds / 1000;
  if (simulations) {
    go.limits->simulations =
        std::llround(std::clamp<double>(*simulations, 1, Search::kMostSimulations));
  }
  return go;
}

}  // namespace orbital
