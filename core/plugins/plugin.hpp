#pragma once

#include <string>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

/// Adds the games of a `.cpp` or `.so` file that ends with `ORBITAL_GAME`, and returns their names.
/// It runs the file's code, so the path must come from the user, never from a file or a request.
std::vector<std::string> load_plugin(const Path& file);

/// Loads the plugins that `ORBITAL_PLUGINS` lists.
void load_plugins_of_environment();

}  // namespace orbital
