#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/solver.hpp"
#include "search/players/searcher.hpp"

namespace orbital {

/// All values are for the side to move in the analysed position.
struct StepAnalysis {
  Action action = 0;
  std::int64_t visits = 0;
  float prior = 0;
  /// For a step that was not searched, the evaluation of the position that it leads to.
  MoverWdl wdl;
  std::optional<int> proven;       ///< 1, 0 or -1.
  int steps_to_end = 0;            ///< Of a proof, counting this step.
  std::vector<Action> line;        ///< The main line, starting with this step.
  std::optional<double> margin{};  ///< At the end, in a game that counts one.
};

struct Analysis {
  MoverWdl wdl;
  std::optional<int> proven;
  std::vector<StepAnalysis> steps;  ///< Every legal step, best first.
  std::int64_t simulations = 0;
  double seconds = 0;
  /// False for a player that only names a step: then no `wdl` or `prior` means anything.
  bool has_values = true;
  std::optional<double> margin;
  /// The search stopped before its budget was spent, with its tree full.
  bool out_of_memory = false;
};

/// Answers for any state, finished or not.
using Analyst = std::function<Analysis(const State&)>;

/// A finished state's result, as an analysis with no steps.
Analysis final_analysis(const State& state);

/// The step that a player chooses, followed by the other legal ones.
Analysis choice_analysis(Player& player, const State& state);

/// Every step proven, with even priors.
Analysis exact_analysis(Solver& solver, const State& state, Random random);

/// With no simulations this is the evaluator's own opinion. The searcher should be `exhaustive`.
Analysis analyse(Searcher& searcher, const State& state, const SearchLimits& limits);

/// Where a game went wrong.
struct StepReview {
  Side mover = Side::White;
  Action played = 0;
  Action best = 0;
  /// For the mover: with the best step, and with the one he played.
  MoverWdl before;
  MoverWdl after;
  /// The search before the step, or the one after it, stopped with its tree full.
  bool out_of_memory = false;

  /// The expected score given away, from 0 to 1.
  float loss() const { return std::max(0.0F, before.value() - after.value()) / 2; }
  /// `??` for a blunder, `?` for a mistake, or nothing.
  std::string mark() const {
    if (loss() >= 0.25F) return "??";
    return loss() >= 0.1F ? "?" : "";
  }
};

/// Judges every step that led to `game`.
std::vector<StepReview> review(const Analyst& analyst, const State& game);

}  // namespace orbital
