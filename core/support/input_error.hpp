#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace orbital {

/// Reports a fault in the user's input. The program prints the message and exits with status 2, so
/// the message should say what is wrong, where, and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Prepares a user's text for an error message: quoted, printable and cut to a line's length.
std::string quote(std::string_view text);

}  // namespace orbital
