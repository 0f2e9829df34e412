#include "core/support/progress.hpp"

#include <cstdlib>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "core/support/figures.hpp"
#include "core/support/log.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {
namespace {

class ProgressBar {
 public:
  ~ProgressBar() { show_status(""); }

  void update(double done, std::string_view label) {
    const std::scoped_lock lock(mutex_);
    // A job of several parts, such as an experiment's runs, begins each of them anew.
    if (!first_done_ || done < last_done_ / 2) {
      first_done_ = done;
      clock_ = {};
      last_drawn_ = 0;
    }
    last_done_ = done;
    const double now = clock_.seconds();
    if (now - last_drawn_ < kSecondsBetweenDraws || done <= *first_done_) return;
    last_drawn_ = now;
    const double left = now / (done - *first_done_) * (1 - done);
    show_status(fmt::format("[{:<{}}] {:3.0f}%  {} left  {}",
                            std::string(static_cast<std::size_t>(done * kWidth), '#'), kWidth,
                            100 * done, clock_time(left), label));
  }

 private:
  static constexpr int kWidth = 24;
  static constexpr double kSecondsBetweenDraws = 0.2;

  Stopwatch clock_;
  std::mutex mutex_;
  double last_drawn_ = 0;
  double last_done_ = 0;
  /// The first progress is above 0 when a run resumes.
  std::optional<double> first_done_;
};

}  // namespace

OnProgress progress_bar() {
  if (!shows_status()) return ignore_progress;
  return [bar = std::make_shared<ProgressBar>()](double done, std::string_view label) {
    bar->update(std::clamp(done, 0.0, 1.0), label);
  };
}

}  // namespace orbital
