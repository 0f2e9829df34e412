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

/// Work that every rank does a share of. It holds all that they need, so they read no file.
struct Task {
  enum class Work { SelfPlay, Rating, Learning, Openings };

  Work work = Work::SelfPlay;
  Config config;
  /// The newest model; for rating, then the earlier ones that it meets. For openings, the judges.
  std::vector<std::shared_ptr<const Model>> models;
  std::uint64_t seed = 0;
  /// No game begins after so long.
  std::optional<double> seconds{};
  /// For rating: who the newest model meets, and from which openings. For learning: the shards and
  /// the window. For openings: their count.
  Json details{};
};

/// The processes that train one run. Rank 0 leads: it assigns tasks, keeps the time and writes.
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
  /// The other ranks' answers, in their order.
  std::vector<Json> collect();

  /// For every rank but the leader: answers tasks until it is dismissed.
  void follow(const std::function<Json(const Task&)>& answer);

  /// Within a task, every rank calls these two together. The first gives all the leader's bytes.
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

/// Bytes as a part of a message.
Json bytes_json(std::string_view bytes);
std::string_view json_bytes(const Json& json);

}  // namespace orbital
