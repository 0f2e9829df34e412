#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace orbital {

/// A fault in what the user gave. The program prints the message and exits with status 2, so it
/// should say what is wrong, where, and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A user's text for an error message: quoted, printable and cut to a line's length.
std::string quote(std::string_view text);

}  // namespace orbital
