#include "core/support/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/support/call.hpp"
#include "core/support/files.hpp"
#include "core/support/interrupt.hpp"
#include "core/support/machine.hpp"
#include "core/support/stopwatch.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// A longer line is dropped, so that endless output cannot fill the memory.
constexpr std::size_t kLongestAnswer = kMegabyte;
constexpr double kSecondsToQuit = 0.2;
/// A wait checks this often whether its call was cancelled.
constexpr double kSecondsToNotice = 0.1;

/// Returns 0 or the error. The child gets a process group, so that its own children can be ended.
int spawn(std::vector<std::string>& command, int input, int output, ChildProcess::Errors errors,
          pid_t& id) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (errors == ChildProcess::Errors::WithOutput)
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  ::sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  int error = 0;
  adopt_process_group([&] {
    error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
    return error == 0 ? id : 0;
  });
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  const std::array<int, 2> ends = open_private_pipe();
  reading = ends[0];
  writing = ends[1];
}

ChildProcess::Pipe::~Pipe() {
  ::close(reading);
  close_writing();
}

void ChildProcess::Pipe::close_writing() {
  if (writing >= 0) ::close(std::exchange(writing, -1));
}

ChildProcess::ChildProcess(std::vector<std::string> command, Errors errors) {
  if (const int error = spawn(command, input_.reading, output_.writing, errors, id_); error != 0) {
    throw std::system_error(error, std::generic_category());
  }

  output_.close_writing();
  ::fcntl(input_.writing, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  input_.close_writing();
  const Stopwatch clock;
  while (read_line(kSecondsToQuit - clock.seconds())) {
  }
  ::kill(-id_, SIGKILL);
  release_process_group(id_);
  ::waitpid(id_, nullptr, 0);
}

bool ChildProcess::wait_until_ready(int descriptor, short event, double seconds) const {
  pollfd request{descriptor, event, 0};
  const Call* call = Call::current();
  for (const Stopwatch clock; !has_ended_ && clock.seconds() < seconds;) {
    if (call != nullptr && call->is_cancelled()) break;
    const double wait = std::clamp(seconds - clock.seconds(), 0.0, kSecondsToNotice);
    if (::poll(&request, 1, static_cast<int>(1000 * wait) + 1) > 0) return true;
  }
  return false;
}

bool ChildProcess::write_line(const std::string& line, double seconds) {
  const Stopwatch clock;
  const std::string bytes = line + '\n';
  for (std::string_view rest = bytes; !rest.empty();) {
    if (!wait_until_ready(input_.writing, POLLOUT, seconds - clock.seconds())) return false;
    const ssize_t sent = ::write(input_.writing, rest.data(), rest.size());
    if (sent > 0) rest.remove_prefix(sent);
  }
  return true;
}

std::optional<std::string> ChildProcess::read_line(double seconds) {
  const Stopwatch clock;
  std::size_t end = unread_.find('\n');
  for (; end == std::string::npos; end = unread_.find('\n')) {
    if (!wait_until_ready(output_.reading, POLLIN, seconds - clock.seconds())) return std::nullopt;
    if (unread_.size() > kLongestAnswer) unread_.clear();
    std::array<char, 4096> block;
    const ssize_t count = ::read(output_.reading, block.data(), block.size());
    has_ended_ = count <= 0;
    if (count > 0) unread_.append(block.data(), count);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

bool is_runnable(const std::string& program) {
  const auto is_executable = [](const Path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
  };
  if (program.find('/') != std::string::npos) return is_executable(program);
  const char* folders = std::getenv("PATH");
  return std::ranges::any_of(
      split(folders != nullptr ? folders : "/bin:/usr/bin", ':'),
      [&](const std::string& folder) { return is_executable(Path(folder) / program); });
}

}  // namespace orbital
