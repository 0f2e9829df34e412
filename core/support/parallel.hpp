#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace orbital {

/// Counts the CPUs that this process may use.
int available_threads();

/// Keeps OpenMP and BLAS to the thread that calls them, so that `--threads` bounds everything.
/// Call it before any thread starts.
void keep_libraries_single_threaded();

/// Runs `work(worker)` for each worker from 0 to `count - 1`, on that many threads. A worker must
/// not wait for another to start. If one throws, `cancel` is called to make the others return, and
/// then the exception is passed on.
void run_workers(
    int count, const std::function<void(int worker)>& work,
    const std::function<void()>& cancel = [] {});

/// Deals out the numbers from 0 to `count - 1`, each once, to any thread.
class JobCounter {
 public:
  explicit JobCounter(std::int64_t count) : count_(count) {}

  std::optional<std::int64_t> next() {
    const std::int64_t job = next_++;
    return job < count_ ? std::optional(job) : std::nullopt;
  }
  void cancel() { next_ = count_; }

 private:
  std::int64_t count_;
  std::atomic<std::int64_t> next_ = 0;
};

/// Runs `work(job, worker)` for every job. An exception cancels those not yet begun.
void run_jobs(std::int64_t count, int threads,
              const std::function<void(std::int64_t job, int worker)>& work);

/// Takes numbered results from any thread, and passes them on one at a time in their order, so that
/// output does not depend on the number of threads.
template <class Item>
class InOrder {
 public:
  explicit InOrder(std::function<void(Item)> deliver) : deliver_(std::move(deliver)) {}

  void put(std::int64_t number, Item item) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(number, std::move(item));
    while (!waiting_.empty() && waiting_.begin()->first == next_) {
      auto first = waiting_.extract(waiting_.begin());
      deliver_(std::move(first.mapped()));
      ++next_;
    }
  }

 private:
  std::function<void(Item)> deliver_;
  std::mutex mutex_;
  std::map<std::int64_t, Item> waiting_;
  std::int64_t next_ = 0;
};

}  // namespace orbital
