#pragma once

namespace orbital {

/// The whole `orbital` program, with every game registered so far. Returns its exit status.
int run_program(int argc, const char* const* argv);

}  // namespace orbital
