#include "core/records/record.hpp"

#include <cmath>

namespace orbital {

std::optional<double> GameRecord::margin() const {
  if (verdict) return verdict_margin;
  const std::optional<double> lead = state.finished() ? state.margin() : std::nullopt;
  return lead ? std::optional(std::abs(*lead)) : std::nullopt;
}

// Players who agree on dead stones may count differently from the board, and their count stands.
void GameRecord::set_result(const Result& given, std::optional<double> given_margin) {
  verdict.reset();
  if (state.finished() && state.result()->winner == given.winner &&
      (given == state.result() || given_margin.value_or(0) == margin().value_or(0)))
    return;
  verdict = given;
  verdict_margin = given_margin;
}

State GameRecord::last_position() const {
  State last = state;
  if (verdict && last.finished() && last.steps() > 0) last.undo();
  return last;
}

}  // namespace orbital
