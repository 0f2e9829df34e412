#include "core/support/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

#include "core/support/log.hpp"

namespace orbital {
namespace {

/// The array has a fixed size, because a signal handler can take no lock.
std::array<std::atomic<pid_t>, 4096> process_groups;

/// A signal handler waits until this is 0, or it would miss a child that is not yet listed.
std::atomic<int> groups_starting = 0;

/// A signal handler may post to a semaphore, and do little else.
sem_t wake_up;
enum class HandlerState { None, Waiting, Called };
std::atomic<HandlerState> handler_state = HandlerState::None;
std::atomic<bool> owns_signals = false;

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& slot : process_groups) {
    pid_t expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void end_process_groups() {
  while (groups_starting > 0) ::sched_yield();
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
  if (HandlerState waiting = HandlerState::Waiting;
      handler_state.compare_exchange_strong(waiting, HandlerState::Called)) {
    ::sem_post(&wake_up);
    return;
  }
  end_process_groups();
  constexpr std::string_view kMessage = "\ninterrupted\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  ::_exit(kInterruptedStatus);
}

}  // namespace

void exit_on_interrupt() {
  owns_signals = true;
  std::signal(SIGINT, exit_now);
  std::signal(SIGTERM, exit_now);
  // What `nohup` or a caller has chosen to ignore stays ignored.
  for (const int signal : {SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN)
      std::signal(signal, signal == SIGHUP ? exit_now : die_as_usual);
  }
}

InterruptHandler::InterruptHandler(std::function<void()> handle) {
  if (!owns_signals) return;
  ::sem_init(&wake_up, 0, 0);
  handler_state = HandlerState::Waiting;
  thread_ = std::thread([handle = std::move(handle)] {
    while (::sem_wait(&wake_up) != 0) {
    }
    if (handler_state != HandlerState::Called) return;
    try {
      handle();
    } catch (const std::exception& error) {
      note(std::string("error: ") + error.what());
    }
    exit_now(0);
  });
}

InterruptHandler::~InterruptHandler() {
  if (!thread_.joinable()) return;
  HandlerState waiting = HandlerState::Waiting;
  handler_state.compare_exchange_strong(waiting, HandlerState::None);
  ::sem_post(&wake_up);
  thread_.join();
}

void adopt_process_group(const std::function<pid_t()>& start) {
  // Signals are blocked, since a handler on this thread would wait for ever.
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &before);
  ++groups_starting;
  replace_group(0, start());
  --groups_starting;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
}
void release_process_group(pid_t group) { replace_group(group, 0); }

}  // namespace orbital
