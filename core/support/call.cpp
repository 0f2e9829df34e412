#include "core/support/call.hpp"

#include <algorithm>
#include <utility>

namespace orbital {
namespace {

thread_local Call* current_call = nullptr;

}  // namespace

Call::Scope::Scope(Call* call) : outer_(std::exchange(current_call, call)) {}
Call::Scope::~Scope() { current_call = outer_; }

Call* Call::current() { return current_call; }

void Call::add_output(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  output_ += text;
}

std::string Call::output() const {
  const std::scoped_lock lock(mutex_);
  return output_;
}

void Call::add_warning(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(warnings_, message) == 0) warnings_.push_back(message);
}

std::vector<std::string> Call::warnings() const {
  const std::scoped_lock lock(mutex_);
  return warnings_;
}

void throw_if_cancelled() {
  if (current_call != nullptr && current_call->is_cancelled()) throw Cancelled();
}

}  // namespace orbital
