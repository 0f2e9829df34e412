#pragma once

#include "core/support/files.hpp"

namespace orbital {

/// The shared library of a game's source. It is kept in the cache, and made anew when the source,
/// a header of its own or Orbital's headers change. The compiler's errors come as an InputError.
Path compiled_plugin(const Path& source);

}  // namespace orbital
