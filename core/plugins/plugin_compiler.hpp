#pragma once

#include "core/support/files.hpp"

namespace orbital {

struct PluginLibrary {
  Path file;
  /// Covers only what the author wrote, so a new Orbital or compiler does not change it.
  std::uint64_t code_checksum = 0;
};

/// Compiles a game's source to a shared library, which is cached until the source, its own headers
/// or Orbital's headers change. The compiler's errors are thrown as an InputError.
PluginLibrary compiled_plugin(const Path& source);

}  // namespace orbital
