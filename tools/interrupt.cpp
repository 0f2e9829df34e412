#include "tools/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

#include <unistd.h>

#include "tools/command.hpp"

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

void exit_now(int /*signal*/) {
  for (const std::atomic<pid_t>& slot : process_groups) {
    if (const pid_t group = slot; group > 0) ::kill(-group, SIGKILL);
  }
  constexpr std::string_view kMessage = "\ninterrupted\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(Interrupted);
}

}  // namespace

void exit_on_interrupt() {
  std::signal(SIGINT, exit_now);
  std::signal(SIGTERM, exit_now);
}

void adopt_process_group(pid_t group) { replace_group(0, group); }
void release_process_group(pid_t group) { replace_group(group, 0); }

}  // namespace orbital
