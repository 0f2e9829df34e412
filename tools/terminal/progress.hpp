#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>

#include "core/support/stopwatch.hpp"

namespace orbital {

/// A bar with the time left, on standard error if that is a terminal. Any thread may update it.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `done` is from 0 to 1.
  void update(double done, std::string_view label);
  /// One more of `total` items is done.
  void count(std::int64_t total, std::string_view items);

 private:
  bool is_visible_;
  Stopwatch clock_;
  std::atomic<std::int64_t> counted_ = 0;
  std::mutex mutex_;
  double last_drawn_ = 0;
  /// Where it stood at first, which is not 0 when a run resumes.
  std::optional<double> first_done_;
};

}  // namespace orbital
