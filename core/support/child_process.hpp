#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace orbital {

/// Runs a program without a shell, and exchanges lines with it. The program and all that it started
/// end when this object is destroyed.
class ChildProcess {
 public:
  /// Says where the program's standard error goes.
  enum class Errors { ToTheUser, WithOutput };

  /// Throws a std::system_error if the program cannot be started.
  explicit ChildProcess(std::vector<std::string> command, Errors errors = Errors::ToTheUser);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Reading and writing fail once the time is up, the program has ended, or the call is cancelled.
  bool write_line(const std::string& line, double seconds);
  std::optional<std::string> read_line(double seconds);

  bool has_ended() const { return has_ended_; }

 private:
  /// A pipe closes both of its ends when it is destroyed.
  struct Pipe {
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();
    void close_writing();

    int reading = -1;
    int writing = -1;
  };

  bool wait_until_ready(int descriptor, short event, double seconds) const;

  pid_t id_ = 0;
  /// The reading end stays open here too, so writing to a child that has died raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  std::string unread_;
  bool has_ended_ = false;
};

/// Returns whether `program` is an executable file, as a path or on the PATH.
bool is_runnable(const std::string& program);

}  // namespace orbital
