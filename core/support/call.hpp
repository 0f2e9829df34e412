#pragma once

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace orbital {

/// This exception unwinds work that its caller no longer wants.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the work was cancelled") {}
};

/// A call is work that a host, such as Python or the server, has asked for. It spans the threads of
/// `run_workers`. Any thread may use it.
class Call {
 public:
  /// While a scope lives, its thread works for `call`, which may be null.
  class Scope {
   public:
    explicit Scope(Call* call);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Call* outer_;
  };

  /// With `Kept`, warnings stay off standard error, since the host shows them in its own way.
  enum class Warnings { AlsoPrinted, Kept };

  explicit Call(Warnings warnings = Warnings::AlsoPrinted)
      : prints_warnings_(warnings == Warnings::AlsoPrinted) {}

  virtual ~Call() = default;

  /// Runs before the work uses a module, such as `torch`, which the host may have loaded too.
  virtual void before_using(const std::string& /*module*/) {}

  /// Returns the call that this thread works for, or null.
  static Call* current();

  void cancel() { is_cancelled_ = true; }
  bool is_cancelled() const { return is_cancelled_.load(std::memory_order_relaxed); }

  /// What the work prints comes here, in place of standard output.
  void add_output(const std::string& text);
  std::string output() const;

  void add_warning(const std::string& message);
  /// Returns each distinct warning, in the order of arrival.
  std::vector<std::string> warnings() const;
  bool prints_warnings() const { return prints_warnings_; }

 private:
  bool prints_warnings_;
  std::atomic<bool> is_cancelled_ = false;
  mutable std::mutex mutex_;
  std::string output_;
  std::vector<std::string> warnings_;
};

/// Every loop that can run for long must call this.
void throw_if_cancelled();

}  // namespace orbital
