#pragma once

#include <functional>

#include "core/records/position_request.hpp"
#include "core/support/json.hpp"

namespace orbital {

/// A batch is a file with a position on each JSON line.
struct BatchRequest {
  std::string file;
  /// Receives each line's answer with its id, in order and as soon as it is known.
  std::function<void(const Json&)> on_answer;
};

struct BatchResult {
  std::int64_t lines = 0;
  std::int64_t refused = 0;
};

/// Finds `answer(state, worker)` for each line. A bad line gets an error as its answer, and the
/// rest go on. `position` may name only the game.
BatchResult answer_batch(const BatchRequest& batch, const PositionRequest& position,
                         const Game* fallback, int threads,
                         const std::function<Json(const State&, int worker)>& answer);

}  // namespace orbital
