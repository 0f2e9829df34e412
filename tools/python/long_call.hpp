#pragma once

#include <functional>
#include <string>

namespace orbital::python {

/// Runs `work` without the GIL. Meanwhile the calling thread answers Ctrl-C, raises the work's
/// warnings, and runs its callbacks. Returns what it printed.
std::string long_call(const std::function<void()>& work);

/// Runs `work` on this thread with the GIL, and then raises its warnings.
void short_call(const std::function<void()>& work);

/// Cancels the long calls under way when Python exits, and waits for them. They raise SystemExit,
/// as does any later one on another thread.
void end_long_calls();

/// Runs `callback` with the GIL on the thread that made the long call, where the user's settings
/// such as `torch.no_grad` hold. Any thread of the call may use this.
void on_callers_thread(const std::function<void()>& callback);

}  // namespace orbital::python
