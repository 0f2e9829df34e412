#pragma once

#include <functional>
#include <string>

namespace orbital::python {

/// Runs `work` without the GIL. Meanwhile the calling thread answers Ctrl-C, raises the work's
/// warnings, and runs its callbacks. Returns what it printed.
std::string long_call(const std::function<void()>& work);

/// Runs `work` on this thread with the GIL, and then raises its warnings.
void short_call(const std::function<void()>& work);

/// For Python's exit: cancels the long calls under way and waits for them. They raise SystemExit,
/// as does any later one on another thread.
void end_long_calls();

/// From any thread of a long call: runs `callback` with the GIL on the thread that made the call,
/// where the user's settings for a thread hold, such as `torch.no_grad`.
void on_callers_thread(const std::function<void()>& callback);

}  // namespace orbital::python
