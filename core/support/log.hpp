#pragma once

#include <string>

namespace orbital {

/// Writes to standard output at once, from any thread. Throws if that fails.
void print(const std::string& text);
inline void print_line(const std::string& text) { print(text + '\n'); }

/// Tells the user something on standard error.
void note(const std::string& message);

/// Works like `note`, but only once for each distinct message.
void note_once(const std::string& message);

/// Warns on standard error, once for each distinct message, unless the current `Call` keeps it.
void warn(const std::string& message);

/// Whether standard error is a terminal that can overwrite what it has shown.
bool shows_status();

/// Shows lines that the next status, note or warning overwrites. Empty text removes them.
void show_status(const std::string& lines);

}  // namespace orbital
