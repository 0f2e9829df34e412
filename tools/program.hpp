#pragma once

namespace orbital {

/// Runs the `orbital` program with every game registered so far, and returns its exit status.
int run_program(int argc, const char* const* argv);

}  // namespace orbital
