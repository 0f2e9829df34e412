#include "core/support/log.hpp"

#include <cstdio>
#include <mutex>
#include <set>
#include <system_error>

#include "core/support/call.hpp"

namespace orbital {
namespace {

struct Console {
  std::mutex mutex;
  std::set<std::string> said_once;
  bool status_shown = false;

  void print(const std::string& text, bool is_status) {
    const std::string all = (status_shown ? "\r\x1b[K" : "") + text;
    std::fwrite(all.data(), 1, all.size(), stderr);
    status_shown = is_status && !text.empty();
  }
};

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace

void print(const std::string& text) {
  if (Call* call = Call::current()) return call->add_output(text);
  show_status("");
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void note(const std::string& message) {
  const std::scoped_lock lock(console().mutex);
  console().print(message + '\n', false);
}

void note_once(const std::string& message) {
  const std::scoped_lock lock(console().mutex);
  if (console().said_once.insert(message).second) console().print(message + '\n', false);
}

void warn(const std::string& message) {
  Call* call = Call::current();
  if (call != nullptr) call->add_warning(message);
  if (call == nullptr || call->prints_warnings()) note_once("warning: " + message);
}

void show_status(const std::string& line) {
  const std::scoped_lock lock(console().mutex);
  console().print(line, true);
}

}  // namespace orbital
