#pragma once

#include <string>

namespace orbital {

/// Tells the user something on standard error.
void note(const std::string& message);

/// As `note`, but once for each distinct message.
void note_once(const std::string& message);

/// Warns on standard error, once for each distinct message.
void warn(const std::string& message);

/// Shows a line that the next status, note or warning overwrites. Empty removes it.
void show_status(const std::string& line);

}  // namespace orbital
