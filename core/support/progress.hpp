#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

namespace orbital {

/// Receives, from any thread, the fraction of a job that is done and what the job is doing.
using OnProgress = std::function<void(double done, std::string_view stage)>;

inline void ignore_progress(double /*done*/, std::string_view /*stage*/) {}

/// Shows the time left on standard error, if that is a terminal, until its last copy is destroyed.
OnProgress progress_bar();

/// Reports progress as a count, such as "12 of 100 games". Any thread may add to it.
class ProgressCounter {
 public:
  ProgressCounter(OnProgress on_progress, std::int64_t total, const std::string& items)
      : on_progress_(std::move(on_progress)),
        total_(total),
        suffix_(" of " + std::to_string(total) + " " + items) {}

  void add() {
    const std::int64_t done = ++done_;
    on_progress_(static_cast<double>(done) / static_cast<double>(total_),
                 std::to_string(done) + suffix_);
  }

 private:
  OnProgress on_progress_;
  std::int64_t total_;
  std::string suffix_;
  std::atomic<std::int64_t> done_ = 0;
};

}  // namespace orbital
