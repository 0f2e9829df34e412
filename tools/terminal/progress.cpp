#include "tools/terminal/progress.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "core/support/log.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

constexpr int kWidth = 24;
constexpr double kSecondsBetweenDraws = 0.2;

bool has_terminal() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

ProgressBar::ProgressBar() : is_visible_(has_terminal()) {}

ProgressBar::~ProgressBar() { show_status(""); }

void ProgressBar::update(double done, std::string_view label) {
  if (!is_visible_) return;
  const std::scoped_lock lock(mutex_);
  done = std::clamp(done, 0.0, 1.0);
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

}  // namespace orbital
