#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/game.hpp"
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

/// Keeps a tool, such as a solver, for each worker and game of a batch. Only a few games are kept,
/// so a batch that mixes games stays quick, and one of very many stays within its memory.
template <class Tool>
class PerGame {
 public:
  static constexpr int kGamesKept = 4;
  using Factory = std::function<Tool()>;

  /// `prepare` does what the workers can share, such as loading weights.
  PerGame(int workers, std::function<Factory(const Game&)> prepare)
      : workers_(workers), prepare_(std::move(prepare)) {}

  std::shared_ptr<Tool> get(const Game& game, int worker) {
    const std::scoped_lock lock(mutex_);
    if (!kept_.contains(&game)) {
      if (kept_.size() == kGamesKept) kept_.clear();
      kept_.emplace(&game, Tools{prepare_(game), std::vector<std::shared_ptr<Tool>>(workers_)});
    }
    Tools& tools = kept_.at(&game);
    if (!tools.by_worker[worker]) tools.by_worker[worker] = std::make_shared<Tool>(tools.create());
    return tools.by_worker[worker];
  }

 private:
  struct Tools {
    Factory create;
    std::vector<std::shared_ptr<Tool>> by_worker;
  };

  int workers_;
  std::function<Factory(const Game&)> prepare_;
  std::mutex mutex_;
  std::map<const Game*, Tools> kept_;
};

}  // namespace orbital
