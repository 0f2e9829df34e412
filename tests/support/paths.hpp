#pragma once

#include "core/files.hpp"

namespace orbital {

Path source_folder();
Path program_file();

}  // namespace orbital
