#pragma once

#include <functional>
#include <thread>

#include <sys/types.h>

namespace orbital {

inline constexpr int kInterruptedStatus = 130;

/// Makes SIGINT, SIGTERM and SIGHUP end the program at once, with status 130. No finished work is
/// lost, because every file is written atomically or line by line.
void exit_on_interrupt();

/// While a handler lives, an exit on a signal first calls `handle` on a thread of its own. A second
/// signal exits without waiting. Only one handler may live at a time.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::function<void()> handle);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  std::thread thread_;
};

/// Calls `start`, which returns the id of a new process group or 0, and must not throw. Until the
/// group is released, it ends with any exit on SIGINT, SIGTERM, SIGHUP, SIGQUIT or SIGPIPE.
void adopt_process_group(const std::function<pid_t()>& start);
void release_process_group(pid_t group);

}  // namespace orbital
