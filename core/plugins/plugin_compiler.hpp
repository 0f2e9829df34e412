#pragma once

#include "core/support/files.hpp"

namespace orbital {

struct PluginLibrary {
  Path file;
  /// Of what its author wrote, so that a new Orbital or compiler does not change it.
  std::uint64_t code_checksum = 0;
};

/// The shared library of a game's source. It is kept in the cache, and made anew when the source,
/// a header of its own or Orbital's headers change. The compiler's errors come as an InputError.
PluginLibrary compiled_plugin(const Path& source);

}  // namespace orbital
