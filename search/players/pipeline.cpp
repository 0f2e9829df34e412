#include "search/players/pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <vector>

#include "core/support/call.hpp"
#include "core/support/parallel.hpp"

namespace orbital {
namespace {

constexpr int kCallsAtOnce = 2;
/// A worker takes at most this many actors each time that it holds the lock.
constexpr std::size_t kMostActorsAtOnce = 32;

/// Every worker does whatever is to be done, so none depends on another having started.
class Pipeline {
 public:
  Pipeline(std::span<Actor* const> actors, std::span<const EvaluatorFactory> evaluators,
           int threads)
      : threads_(threads), ready_(actors.begin(), actors.end()) {
    for (const EvaluatorFactory& factory : evaluators) {
      lanes_.push_back(
          {&factory, static_cast<std::size_t>(factory ? factory()->batching().games : 1), {}});
    }
  }

  void work() {
    Evaluators evaluators;
    for (const Lane& lane : lanes_)
      evaluators.push_back(*lane.factory ? (*lane.factory)() : nullptr);
    for (Lock lock(mutex_); !is_over_;) {
      throw_if_cancelled();
      const bool is_stalled = ready_.empty() && advancing_ == 0 && calls_ == 0;
      const auto fullest = std::ranges::max_element(lanes_, {}, &Lane::fill);
      if (calls_ < kCallsAtOnce && (fullest->fill() >= 1 || (is_stalled && fullest->fill() > 0))) {
        call(*fullest, *evaluators[fullest - lanes_.begin()], lock);
      } else if (!ready_.empty() && advancing_ < threads_) {
        advance(evaluators, lock);
      } else if (is_stalled) {
        is_over_ = true;
        changed_.notify_all();
      } else {
        changed_.wait(lock);
      }
    }
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
    changed_.notify_all();
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Evaluators = std::vector<std::unique_ptr<Evaluator>>;

  struct Waiting {
    Actor* actor;
    Actor::Request request;
  };
  struct Lane {
    const EvaluatorFactory* factory;
    std::size_t width;
    std::deque<Waiting> waiting;

    double fill() const { return static_cast<double>(waiting.size()) / static_cast<double>(width); }
  };

  template <class Item>
  static std::vector<Item> take(std::deque<Item>& queue, std::size_t most) {
    const auto end = queue.begin() + static_cast<std::ptrdiff_t>(std::min(most, queue.size()));
    std::vector<Item> taken(queue.begin(), end);
    queue.erase(queue.begin(), end);
    return taken;
  }

  void call(Lane& lane, Evaluator& evaluator, Lock& lock) {
    const std::vector<Waiting> batch = take(lane.waiting, lane.width);
    ++calls_;
    lock.unlock();
    changed_.notify_one();  // Another worker takes up what this one would have done.
    std::vector<Query*> queries(batch.size());
    std::ranges::transform(batch, queries.begin(),
                           [](const Waiting& entry) { return entry.request.query; });
    evaluator.evaluate(queries);
    lock.lock();
    --calls_;
    for (const Waiting& entry : batch) ready_.push_back(entry.actor);
    changed_.notify_all();
  }

  void advance(const Evaluators& evaluators, Lock& lock) {
    const std::vector<Actor*> actors =
        take(ready_, std::clamp<std::size_t>(ready_.size() / threads_ / 2, 1, kMostActorsAtOnce));
    ++advancing_;
    lock.unlock();
    std::vector<Waiting> asked;
    for (Actor* actor : actors) {
      Actor::Request request = actor->next();
      while (request.query != nullptr && evaluators[request.evaluator]->recall(*request.query))
        request = actor->next();
      if (request.query != nullptr) asked.push_back({actor, request});
    }
    lock.lock();
    --advancing_;
    for (const Waiting& entry : asked) lanes_[entry.request.evaluator].waiting.push_back(entry);
  }

  int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Actor*> ready_;
  std::vector<Lane> lanes_;
  int advancing_ = 0;
  int calls_ = 0;
  bool is_over_ = false;
};

}  // namespace

void run_pipeline(std::span<Actor* const> actors, std::span<const EvaluatorFactory> evaluators,
                  int threads) {
  Pipeline pipeline(actors, evaluators, threads);
  run_workers(
      threads + kCallsAtOnce, [&](int /*worker*/) { pipeline.work(); }, [&] { pipeline.stop(); });
}

}  // namespace orbital
