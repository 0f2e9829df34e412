#include "core/support/log.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>

#include <unistd.h>

#include "core/support/call.hpp"

namespace orbital {
namespace {

struct Console {
  std::mutex mutex;
  std::set<std::string> said_once;
  /// Holds the codes that erase the status, if one is shown.
  std::string eraser;

  void print(const std::string& text, bool is_status) {
    // A status must not wrap, or the lines to erase could not be counted.
    const bool is_shown = is_status && !text.empty();
    const std::string all = eraser + (is_shown ? "\x1b[?7l" + text + "\x1b[?7h" : text);
    std::fwrite(all.data(), 1, all.size(), stderr);
    eraser = is_shown ? "\r\x1b[K" : "";
    for (auto above = is_shown ? std::ranges::count(text, '\n') : 0; above > 0; --above)
      eraser += "\x1b[A\x1b[K";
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

bool shows_status() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void show_status(const std::string& lines) {
  const std::scoped_lock lock(console().mutex);
  console().print(lines, true);
}

}  // namespace orbital
