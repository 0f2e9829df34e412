
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <optional>
#include <set>
#include <thread>

#include "core/support/call.hpp"
#include "core/support/stopwatch.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

constexpr std::chrono::milliseconds kSignalInterval{50};
/// A callback or a server may block for ever, and must not keep Python from exiting.
constexpr double kMostSecondsAtExit = 5;

/// The GIL guards these fields.
struct CallsUnderWay {
  std::set<Call*> calls;
  std::optional<std::thread::id> exiting_thread;
};

CallsUnderWay& under_way() {
  static CallsUnderWay instance;
  return instance;
}

void leave_if_python_exits() {
  const std::optional<std::thread::id> exiting = under_way().exiting_thread;
  if (!exiting || *exiting == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

[[noreturn]] void sleep_for_good() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

class PythonCall : public Call {
 public:
  PythonCall() : Call(Warnings::Kept) {}

  /// Raises the warnings that are new. A filter can turn one into an exception.
  void raise_warnings() {
    const std::vector<std::string> all = warnings();
    while (raised_ < all.size())
      py::module_::import("orbital._warnings").attr("warn")(text_of(all[raised_++]));
  }

 private:
  std::size_t raised_ = 0;
};

class LongCall final : public PythonCall {
 public:
  void run(const std::function<void()>& work) {
    leave_if_python_exits();
    std::thread worker([&] {
      const Scope scope(this);
      attempt(work);
      const std::scoped_lock lock(mutex_);
      is_done_ = true;
      changed_.notify_one();
    });
    under_way().calls.insert(this);
    while (serve()) {
      if (!is_cancelled()) attempt(check_signals);
    }
    worker.join();
    under_way().calls.erase(this);
    leave_if_python_exits();
    if (restore_torch_) restore_torch_();
    if (first_error_) std::rethrow_exception(first_error_);
  }

  void before_using(const std::string& module) override {
    if (module != "torch" || uses_torch_) return;
    ask([this] {
      if (!restore_torch_) restore_torch_ = py::module_::import("orbital._torch").attr("share")();
    });
    uses_torch_ = true;
  }

  void ask(const std::function<void()>& callback) {
    Request request{&callback, {}};
    const std::future<void> served = request.served.get_future();
    {
      const std::scoped_lock lock(mutex_);
      requests_.push_back(std::move(request));
    }
    changed_.notify_one();
    served.wait();
    throw_if_cancelled();
  }

 private:
  struct Request {
    const std::function<void()>* callback;
    std::promise<void> served;
  };

  static void check_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }

  /// The first error is the caller's to see; later ones only follow from it.
  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      // Once Python has exited, it unwinds a thread that asks for the GIL, with something that is
      // no C++ exception. The worker still uses this thread's stack.
      if (!std::current_exception()) sleep_for_good();
      const std::scoped_lock lock(mutex_);
      if (!first_error_) first_error_ = std::current_exception();
      cancel();
    }
  }

  /// Raises new warnings, and runs a callback if one comes soon. Returns false once work has ended.
  bool serve() {
    std::optional<Request> request;
    bool is_done = false;
    PyThreadState* const thread = PyEval_SaveThread();
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kSignalInterval, [this] { return is_done_ || !requests_.empty(); });
      is_done = is_done_;
      if (!requests_.empty()) {
        request = std::move(requests_.front());
        requests_.pop_front();
      }
    }
    attempt([thread] { PyEval_RestoreThread(thread); });
    attempt([this] { raise_warnings(); });
    if (!request) return !is_done;
    if (!is_cancelled()) attempt(*request->callback);
    request->served.set_value();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> requests_;
  bool is_done_ = false;
  std::exception_ptr first_error_;
  std::atomic<bool> uses_torch_ = false;
  py::object restore_torch_;
};

}  // namespace

std::string long_call(const std::function<void()>& work) {
  LongCall call;
  call.run(work);
  return call.output();
}

void short_call(const std::function<void()>& work) {
  PythonCall call;
  {
    const Call::Scope scope(&call);
    work();
  }
  call.raise_warnings();
}

void end_long_calls() {
  under_way().exiting_thread = std::this_thread::get_id();
  for (Call* call : under_way().calls) call->cancel();
  const Stopwatch clock;
  while (!under_way().calls.empty() && clock.seconds() < kMostSecondsAtExit) {
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void on_callers_thread(const std::function<void()>& callback) {
  static_cast<LongCall*>(Call::current())->ask(callback);
}

}  // namespace orbital::python
