#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/support/json.hpp"
#include "nn/model.hpp"
#include "training/cluster/link.hpp"
#include "training/config/config.hpp"

namespace orbital {

/// Every rank does a share of a task. The task holds all that they need, so they read no file.
struct Task {
  enum class Work { SelfPlay, Evaluation, Learning, Openings };

  Work work = Work::SelfPlay;
  Config config;
  /// The newest model comes first, then any that it is rated against. For openings, all are judges.
  std::vector<std::shared_ptr<const Model>> models;
  std::uint64_t seed = 0;
  /// No game begins after this time.
  std::optional<double> seconds{};
  /// Evaluation passes opponents and openings, learning its shards and window, and openings a
  /// count.
  Json details{};
  /// If set, the leader plays its games of self-play with these, and not with the newest model.
  EvaluatorFactory evaluators{};
};

/// A team is the processes that train one run. Rank 0 leads: it assigns tasks, times and writes.
class Team {
 public:
  /// Without a link, this process is the whole team.
  explicit Team(std::unique_ptr<Link> link = nullptr) : link_(std::move(link)) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  /// Dismisses the other ranks. In the middle of a task it cannot, and the exit ends the job.
  ~Team();

  RankShare share() const { return link_ ? link_->share() : RankShare{}; }
  bool leads() const { return share().rank == 0; }

  /// Starts the other ranks on their shares. The leader does its own, and then calls `collect`.
  void assign(const Task& task);
  /// Returns the other ranks' answers, in their order.
  std::vector<Json> collect();

  /// Every rank but the leader calls this, and answers tasks until it is dismissed.
  void follow(const std::function<Json(const Task&)>& answer);

  /// All ranks call `broadcast` and `sum` together in a task. All receive the leader's bytes.
  std::string broadcast(std::string bytes = "") {
    return link_ ? link_->broadcast(std::move(bytes)) : std::move(bytes);
  }
  void sum(std::span<std::int32_t> numbers) {
    if (link_) link_->sum(numbers);
  }

 private:
  std::unique_ptr<Link> link_;
  bool is_busy_ = false;
};

/// These two functions carry raw bytes inside a JSON message.
Json bytes_json(std::string_view bytes);
std::string_view json_bytes(const Json& json);

}  // namespace orbital
