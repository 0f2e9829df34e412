#pragma once

#include <functional>
#include <string>

#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"

namespace orbital {

/// `--batch FILE`: a JSON line in, a JSON line out.
struct BatchOption {
  std::optional<std::string> file;

  void declare(Arguments& arguments);

  /// Prints `answer(state, worker)` for each line, in order and at once, with the line's id. A bad
  /// line gets an error instead, the rest go on, and the status is then BadInput.
  ExitStatus run(const PositionOptions& position, const Game* fallback, int threads,
                 const std::function<Json(const State&, int worker)>& answer) const;
};

}  // namespace orbital
