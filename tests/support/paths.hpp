#pragma once

#include "core/support/files.hpp"

namespace orbital {

Path source_folder();
Path program_file();

}  // namespace orbital
