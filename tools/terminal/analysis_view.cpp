#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/support/text.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace orbital {
namespace {

/// Where progress cannot be overwritten, the first is shown after so many seconds.
constexpr double kSecondsToFirstLog = 5;
constexpr std::string_view kTreeFull = "stopped early with its tree full; raise --memory";

std::string wdl_text(MoverWdl wdl) {
  return fmt::format("{:5.1f} {:5.1f} {:5.1f}", 100 * wdl.win, 100 * wdl.draw, 100 * wdl.loss);
}

std::string proof_text(const StepAnalysis& step) {
  if (!step.proven) return step.has_few_visits ? "few visits" : "";
  if (*step.proven == 0 || step.steps_to_end == 0) return outcome_name(*step.proven);
  return fmt::format("{} in {}", outcome_name(*step.proven), step.steps_to_end);
}

void add_tree_rows(TextTable& table, State& state, const Branch& branch,
                   const std::string& indent) {
  for (const Branch& child : branch.children) {
    if (!state.legal_actions().contains(child.action)) continue;
    table.add({indent + state.step_name(child.action), std::to_string(child.visits),
               percent(child.prior), wdl_text(child.wdl),
               child.proven ? outcome_name(*child.proven) : ""});
    state.play(child.action);
    add_tree_rows(table, state, child, indent + "  ");
    state.undo();
  }
}

}  // namespace

std::string tree_view(State state, const Branch& root) {
  TextTable table({"tree", "visits", "prior", " win% draw% loss%", "proof"}, "<>>><");
  add_tree_rows(table, state, root, "");
  return table.str();
}

std::string position_view(const State& state) {
  const std::string status =
      state.finished()
          ? "game over: " + describe(*state.result(), state.margin())
          : fmt::format("{} to {}", name_of(state.to_move()), state.is_chance() ? "roll" : "move");
  return fmt::format("{}\n{}\n{}\n", state.drawing(), state.text(), status);
}

std::string analysis_view(const State& state, const Analysis& analysis, std::size_t most_steps) {
  if (analysis.steps.empty()) return "";
  if (state.is_chance() && !analysis.has_values) return "chance makes the next step\n";
  std::string text =
      state.is_chance()
          ? "expected score before the roll: " + bold(percent((1 + analysis.wdl.value()) / 2))
          : "best step: " + bold(state.step_name(analysis.steps.front().action));
  if (!analysis.has_values) return text + " (this player gives no values)\n";
  if (analysis.proven) {
    text += fmt::format(", a proven {} for {}", outcome_name(*analysis.proven),
                        name_of(state.to_move()));
  }
  if (analysis.simulations > 0) {
    text += fmt::format(" ({} simulations in {:.2f} s)", analysis.simulations, analysis.seconds);
  }
  if (analysis.out_of_memory) text += fmt::format("\nthe search {}", kTreeFull);
  if (analysis.prunings > 0)
    text += "\nthe tree was full, and has forgotten its least visited positions to make room";
  TextTable table(
      {"step", "visits", "prior",
       analysis.margin ? " win% draw% loss% margin" : " win% draw% loss%", "note", "main line"},
      "<>>><<");
  for (std::size_t i = 0; i < std::min(most_steps, analysis.steps.size()); ++i) {
    const StepAnalysis& step = analysis.steps[i];
    const std::vector<std::string> line = line_names(state, step.line);
    table.add({line.front(), std::to_string(step.visits), percent(step.prior),
               wdl_text(step.wdl) + (step.margin ? fmt::format(" {:+6.1f}", *step.margin) : ""),
               proof_text(step), join(line, " ")});
  }
  return text + "\n\n" + table.str();
}

std::string ownership_view(const State& state, const Analysis& analysis) {
  if (analysis.ownership.empty()) return "";
  const Layout& layout = state.game().layout();
  const std::vector<std::string> names = state.game().offers().cell_names;
  const auto name_at = [&](int row, int column) {
    return names.empty()
               ? cell_name((layout.rows - 1 - row) * layout.columns + column, layout.columns)
               : names[row * layout.columns + column];
  };
  std::string text = fmt::format("\nownership, from 100 for {} to -100 for {}:\n   ",
                                 name_of(state.to_move()), name_of(opponent(state.to_move())));
  for (int column = 0; column < layout.columns; ++column)
    text += fmt::format("{:>5}", name_at(0, column).front());
  for (int row = 0; row < layout.rows; ++row) {
    text += fmt::format("\n{:>3}", name_at(row, 0).substr(1));
    for (int column = 0; column < layout.columns; ++column) {
      const float owner = analysis.ownership[(layout.rows - 1 - row) * layout.columns + column];
      text += fmt::format("{:5}", std::lround(100 * owner));
    }
  }
  return text + '\n';
}

std::function<void(const State&, const Analysis&)> analysis_progress(std::size_t rows) {
  return [rows, next_log = kSecondsToFirstLog](const State& state, const Analysis& so_far) mutable {
    const std::string table = analysis_view(state, so_far, rows);
    if (shows_status()) return show_status(table);
    if (so_far.seconds < next_log) return;
    next_log *= 2;
    note(table);
  };
}

std::string review_view(const State& game, const std::vector<StepReview>& reviews) {
  TextTable table({"#", "side", "step", " win% draw% loss%", "lost", "better"}, "><<>><");
  State state = game;
  state.rewind(0);
  for (const StepReview& review : reviews) {
    const std::string mark = review.mark();
    table.add({std::to_string(state.steps() + 1), std::string(name_of(review.mover)),
               state.step_name(review.played) + " " + mark, wdl_text(review.after),
               review.is_chance ? fmt::format("luck {:+.1f}%", 100 * review.luck())
                                : percent(review.loss()),
               mark.empty() ? "" : state.step_name(review.best)});
    state.play(review.played);
  }
  const std::vector<std::string> names = played_step_names(game);
  std::vector<std::string> worst;
  for (const std::size_t number : worst_steps(reviews)) {
    worst.push_back(
        fmt::format("{}. {} ({})", number, names[number - 1], percent(reviews[number - 1].loss())));
  }
  std::string text = table.str();
  if (const auto cut = std::ranges::count_if(reviews, &StepReview::out_of_memory); cut > 0)
    text += fmt::format("\nfor {} of these steps, a search {}\n", cut, kTreeFull);
  for (const Side side : {Side::White, Side::Black}) {
    const auto [luck, loss] = luck_and_loss(reviews, side);
    if (game.game().has_chance())
      text += fmt::format("\n{}: its rolls gave {:+.1f}% of the score, and its steps lost {}",
                          name_of(side), 100 * luck, percent(loss));
  }
  return text +
         (worst.empty() ? "\nno step lost much\n" : "\nlost the most: " + join(worst, ", ") + "\n");
}

}  // namespace orbital
