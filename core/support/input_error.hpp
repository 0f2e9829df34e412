#pragma once

#include <stdexcept>

namespace orbital {

/// A fault in what the user gave. The program prints the message and exits with status 2, so it
/// should say what is wrong, where, and what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace orbital
