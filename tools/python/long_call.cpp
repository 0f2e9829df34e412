#include "tools/python/long_call.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <optional>
#include <thread>

#include <pybind11/pybind11.h>

#include "core/support/call.hpp"

namespace orbital::python {
namespace {

namespace py = pybind11;

constexpr std::chrono::milliseconds kSignalInterval{50};

class LongCall final : public Call {
 public:
  void run(const std::function<void()>& work) {
    std::thread worker([&] {
      const Scope scope(this);
      attempt(work);
      const std::scoped_lock lock(mutex_);
      is_done_ = true;
      changed_.notify_one();
    });
    while (serve()) {
      if (!is_cancelled()) attempt(check_signals);
    }
    worker.join();
    if (first_error_) std::rethrow_exception(first_error_);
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
      const std::scoped_lock lock(mutex_);
      if (!first_error_) first_error_ = std::current_exception();
      cancel();
    }
  }

  /// Runs one callback, if one comes soon. Returns false once the work has ended.
  bool serve() {
    std::optional<Request> request;
    {
      const py::gil_scoped_release released;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kSignalInterval, [this] { return is_done_ || !requests_.empty(); });
      if (requests_.empty()) return !is_done_;
      request = std::move(requests_.front());
      requests_.pop_front();
    }
    if (!is_cancelled()) attempt(*request->callback);
    request->served.set_value();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> requests_;
  bool is_done_ = false;
  std::exception_ptr first_error_;
};

}  // namespace

std::string long_call(const std::function<void()>& work) {
  LongCall call;
  call.run(work);
  return call.output();
}

void on_callers_thread(const std::function<void()>& callback) {
  static_cast<LongCall*>(Call::current())->ask(callback);
}

}  // namespace orbital::python
