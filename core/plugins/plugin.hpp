#pragma once

#include <string>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

/// Adds the games of a `.cpp` or `.so` file that ends with `ORBITAL_GAME`, and returns their names.
/// It runs the file's code, so the path must come from the user, never from a file or a request.
std::vector<std::string> load_plugin(const Path& file);

void load_plugins_of_environment();

struct PluginLibrary {
  Path file;
  /// Covers only what the author wrote, so a new Orbital or compiler does not change it.
  std::uint64_t code_checksum = 0;
};

/// Compiles a game's source to a shared library, which is cached until the source, its own headers
/// or Orbital's headers change. The compiler's errors are thrown as an InputError.
PluginLibrary compiled_plugin(const Path& source);

}  // namespace orbital
