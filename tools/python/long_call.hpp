#pragma once

#include <functional>
#include <string>

namespace orbital::python {

/// Runs `work` without the GIL. Meanwhile the calling thread answers Ctrl-C, and runs the work's
/// callbacks. Returns what it printed.
std::string long_call(const std::function<void()>& work);

/// From any thread of a long call: runs `callback` with the GIL on the thread that made the call,
/// where the user's settings for a thread hold, such as `torch.no_grad`.
void on_callers_thread(const std::function<void()>& callback);

}  // namespace orbital::python
