#pragma once

#include <mutex>
#include <optional>
#include <string_view>

#include "core/support/progress.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {

/// Shows the time left on standard error, if that is a terminal. Any thread may update the bar.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Draws the bar for as long as this object lives.
  OnProgress reporter() {
    return [this](double done, std::string_view label) { update(done, label); };
  }

 private:
  void update(double done, std::string_view label);

  bool is_visible_;
  Stopwatch clock_;

  std::mutex mutex_;
  double last_drawn_ = 0;
  double last_done_ = 0;
  /// The first progress is above 0 when a run resumes.
  std::optional<double> first_done_;
};

}  // namespace orbital
