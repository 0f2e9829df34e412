#pragma once

#include <string>
#include <vector>
namespace orbital {

/// Parses a command line, which starts with the program's name, and runs it. Unlike `run_program`,
/// it leaves signals and errors to its caller.
int run_command(const std::vector<std::string>& words);

}  // namespace orbital
