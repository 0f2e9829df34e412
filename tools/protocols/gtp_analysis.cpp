#include "tools/protocols/gtp_analysis.hpp"

#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "core/notation.hpp"

namespace orbital {
namespace {

/// Shares are given in hundredths of a percent.
long in_basis_points(double share) { return std::lround(10'000 * std::clamp(share, 0.0, 1.0)); }

std::string info_line(const State& state, const Analysis& analysis) {
  std::vector<std::string> entries;
  for (const StepAnalysis& step : analysis.steps) {
    if (step.visits == 0 && !entries.empty()) continue;
    std::vector<std::string> line = line_names(state, step.line);
    for (std::string& name : line) {
      if (name != "pass") name[0] = static_cast<char>(std::toupper(name[0]));
    }
    const double score = (1 + step.wdl.value()) / 2;
    // This bounds the mean of as many games as the step has visits.
    const double doubt = step.proven ? 0 : 1 / std::sqrt(std::max<double>(1, step.visits));
    entries.push_back(
        fmt::format("info move {} visits {} winrate {} prior {} lcb {} order {} pv {}",
                    line.front(), step.visits, in_basis_points(score), in_basis_points(step.prior),
                    in_basis_points(score - doubt), entries.size(), join(line, " ")));
  }
  return join(entries, " ") + '\n';
}

}  // namespace

LiveAnalysisRequest::LiveAnalysisRequest(std::span<const std::string> words, Side to_move)
    : side(to_move) {
  while (!words.empty()) {
    const std::string word = lower_case(words[0]);
    std::size_t used = 1;
    if (const auto centiseconds = parse_number(word)) {
      seconds_between_reports = *centiseconds > 0 ? *centiseconds / 100 : 1;
    } else if ((word == "allow" || word == "avoid") && words.size() >= 4) {
      std::vector<std::string>& list = word == "allow" ? allowed : avoided;
      if (read_side("syntax error: a colour", words[1]) == side)
        std::ranges::copy(split_words(lower_case(words[2]), ","), std::back_inserter(list));
      used = 4;
    } else if (word == "minmoves" && words.size() >= 2) {
      used = 2;
    } else if (word != "interval") {
      side = read_side("syntax error: a colour", word);
    }
    words = words.subspan(used);
  }
}

void LiveAnalysisRequest::run(Searcher& searcher, const State& state, SearchLimits limits,
                              const std::function<void(const std::string&)>& send) const {
  AnalysisOptions options{.is_thorough = false};
  if (!allowed.empty() || !avoided.empty()) options.only = legal_step_names(state);
  std::erase_if(options.only, [&](const std::string& name) {
    return std::ranges::count(avoided, name) > 0 ||
           (!allowed.empty() && std::ranges::count(allowed, name) == 0);
  });
  options.on_progress = [&](const Analysis& so_far) { send(info_line(state, so_far)); };
  limits.seconds_between_reports = seconds_between_reports;
  if (!state.finished()) options.on_progress(analyse(searcher, state, limits, options));
}

}  // namespace orbital
