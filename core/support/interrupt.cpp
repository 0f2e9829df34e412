#include "core/support/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

#include <unistd.h>

namespace orbital {
namespace {

/// A fixed array, because a signal handler can take no lock.
std::array<std::atomic<pid_t>, 4096> process_groups;

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& slot : process_groups) {
    pid_t expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void end_process_groups() {
  for (const std::atomic<pid_t>& slot : process_groups) {
    if (const pid_t group = slot; group > 0) ::kill(-group, SIGKILL);
  }
}

void die_as_usual(int signal) {
  end_process_groups();
  std::signal(signal, SIG_DFL);
  ::raise(signal);
}

void exit_now(int /*signal*/) {
  end_process_groups();
  constexpr std::string_view kMessage = "\ninterrupted\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(kInterruptedStatus);
}

}  // namespace

void exit_on_interrupt() {
  std::signal(SIGINT, exit_now);
  std::signal(SIGTERM, exit_now);
  // What `nohup` or a caller has chosen to ignore stays ignored.
  for (const int signal : {SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN)
      std::signal(signal, signal == SIGHUP ? exit_now : die_as_usual);
  }
}

void adopt_process_group(pid_t group) { replace_group(0, group); }
void release_process_group(pid_t group) { replace_group(group, 0); }

}  // namespace orbital
