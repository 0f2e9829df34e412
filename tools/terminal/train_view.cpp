#include "tools/terminal/train_view.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "tools/terminal/output.hpp"
#include "training/report/run_report.hpp"

namespace orbital {

std::string generation_view(const Json& metrics) {
  const auto number = [&](const char* key) { return metrics[key].get<double>(); };
  std::string line = fmt::format(
      "generation {:>3}  {:>5}  {:>5} games  {:>4.0f}k sims/s  policy loss {:.3f}  value loss "
      "{:.3f}",
      number("generation"), clock_time(number("seconds")), number("games"),
      number("simulations") / number("selfplay_seconds") / 1000, number("policy_loss"),
      number("value_loss"));
  if (!metrics.contains("gain")) return line;
  line += fmt::format("\n  {} games: gain {:+} ±{:.0f} Elo since generation {}",
                      number("gain_games"), std::lround(number("gain")),
                      number("gain_high") - number("gain"), number("gain_since"));
  for (const auto& [name, score] : baseline_scores(metrics))
    line += fmt::format("  {} {:.0f}%", printable(name), 100 * score);
  if (metrics.contains("suite_error_rate"))
    line += "  errors " + percent(number("suite_error_rate"));
  if (metrics["best"] == 0) line += "  the --init model stays the best";
  if (metrics["best"] == metrics["generation"]) line += "  new best";
  const std::string shortfall = rating_shortfall(metrics);
  return shortfall.empty() ? line : line + "\n  " + shortfall;
}

}  // namespace orbital
