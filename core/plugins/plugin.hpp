#pragma once

#include <string>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

/// Adds the games of a `.cpp` or `.so` file that ends with `ORBITAL_GAME`, and returns their names.
/// This runs the file's code, so only the user's own words may lead here: never a file or a
/// request.
std::vector<std::string> load_plugin(const Path& file);

/// Those that `ORBITAL_PLUGINS` lists.
void load_plugins_of_environment();

}  // namespace orbital
