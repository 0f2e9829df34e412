#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/solver.hpp"
#include "core/support/text.hpp"
#include "search/players/searcher.hpp"

namespace orbital {

/// All values are for the side to move in the analysed position.
struct StepAnalysis {
  Action action = 0;
  std::int64_t visits = 0;
  float prior = 0;
  /// A step that was not searched gets the evaluation of the position that it leads to.
  MoverWdl wdl;
  std::optional<int> proven;       ///< A proven value is 1, 0 or -1.
  int steps_to_end = 0;            ///< A proof's length counts this step, or is 0.
  std::vector<Action> line;        ///< The main line starts with this step.
  std::optional<double> margin{};  ///< Some games count a final margin.
  /// Says that the values are rough, since the search spent far more on another step.
  bool has_few_visits = false;
};

/// A branch is a step of the search's tree, or its root, with the searched steps that follow.
struct Branch {
  Action action = 0;
  std::int64_t visits = 0;
  float prior = 0;
  MoverWdl wdl{};
  std::optional<int> proven{};
  std::vector<Branch> children{};  ///< The most visited comes first.
};

struct Analysis {
  MoverWdl wdl;
  std::optional<int> proven;
  std::vector<StepAnalysis> steps;  ///< Lists every legal step, best first unless chance makes it.
  std::int64_t simulations = 0;
  double seconds = 0;
  /// A player that only names a step gives no values, and then `wdl` and `prior` mean nothing.
  bool has_values = true;
  std::optional<double> margin;
  /// Says that the search stopped before its budget was spent, since no line fitted its memory.
  bool out_of_memory = false;
  /// Counts how often the tree was full, and forgot its least visited positions.
  int prunings = 0;
  std::optional<Branch> tree;
  /// It is empty unless a network gives it: see `Ownership`.
  std::vector<float> ownership;
};

/// An analyst accepts any state, finished or not.
using Analyst = std::function<Analysis(const State&)>;

/// Lists the step that a player chooses, followed by the other legal ones.
Analysis choice_analysis(Player& player, const State& state);

/// Gives every step its exact value, and all of a player's the same prior.
Analysis exact_analysis(Solver& solver, const State& state, Random random);

struct AnalysisOptions {
  static constexpr IntegerRange kTreeDepths{1, 30};
  static constexpr IntegerRange kLines{1, ActionList::kCapacity};

  /// The analysis holds this many steps of the search's tree.
  int tree_depth = 0;
  /// So many of the best steps are searched about equally.
  int lines = 1;
  /// Unless this is empty, only the steps with these names are analysed.
  std::vector<std::string> only{};
  /// After its search, a thorough analysis evaluates the unvisited steps and completes solved
  /// lines. An engine on a clock has no time for that.
  bool is_thorough = true;
  /// Receives the analysis so far, at the limits' `seconds_between_reports`.
  std::function<void(const Analysis&)> on_progress{};
  /// Ends the search early, as a limit would.
  std::function<bool()> should_stop{};
};

/// With no simulations this gives the raw evaluation. It values all steps well only if the searcher
/// is `exhaustive`.
Analysis analyse(Searcher& searcher, const State& state, SearchLimits limits,
                 const AnalysisOptions& options = {});

struct StepReview {
  Side mover = Side::White;
  Action played = 0;
  Action best = 0;
  /// Both values are the mover's: `before` with the best step, and `after` with the played one.
  MoverWdl before;
  MoverWdl after;
  /// Says that the search before the step, or the one after it, was out of memory.
  bool out_of_memory = false;
  /// The line starts with the best step.
  std::vector<Action> best_line{};
  /// Chance made the step, and `before` is the mean of its outcomes.
  bool is_chance = false;
  /// Among dice, a step seldom changes the score by much, so smaller losses are marked.
  bool is_among_dice = false;

  /// Returns the expected score that the step gave away, from 0 to 1.
  float loss() const { return is_chance ? 0 : std::max(0.0F, before.value() - after.value()) / 2; }
  /// Returns the expected score that chance gave the mover, or took from him.
  float luck() const { return is_chance ? (after.value() - before.value()) / 2 : 0; }
  /// Returns `??` for a blunder, `?` for a mistake, or nothing.
  std::string mark() const {
    if (loss() >= (is_among_dice ? 0.05F : 0.25F)) return "??";
    return loss() >= (is_among_dice ? 0.02F : 0.1F) ? "?" : "";
  }
};

/// Judges every step that led to `game`.
std::vector<StepReview> review(const Analyst& analyst, const State& game);

}  // namespace orbital
