#pragma once

#include <functional>
#include <thread>

#include <sys/types.h>

namespace orbital {

inline constexpr int kInterruptedStatus = 130;

/// Makes SIGINT, SIGTERM and SIGHUP end the program at once, with status 130. That loses nothing
/// finished, because every file is written atomically or line by line.
void exit_on_interrupt();

/// While it lives, such an exit first calls `handle` on a thread of its own. A second signal does
/// not wait for that. One may live at a time.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::function<void()> handle);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  std::thread thread_;
};

/// Calls `start`, which returns the id of a new process group or 0, and must not throw. Such an
/// exit takes that group with it until it is released, as does one by SIGQUIT or SIGPIPE.
void adopt_process_group(const std::function<pid_t()>& start);
void release_process_group(pid_t group);

}  // namespace orbital
