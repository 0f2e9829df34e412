#include "training/run_paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace orbital {

std::string generation_name(int generation) { return fmt::format("{:04}", generation); }

Path NumberedFiles::operator[](int generation) const {
  return folder_ / (generation_name(generation) + extension_);
}

std::vector<int> NumberedFiles::generations() const {
  std::vector<int> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const int generation =
        static_cast<int>(parse_integer(entry.path().stem().string()).value_or(0));
    if (generation > 0 && entry.path() == (*this)[generation]) found.push_back(generation);
  }
  std::ranges::sort(found);
  return found;
}

bool RunPaths::is_run() const {
  std::error_code ignored;
  return exists(best(), ignored) ||
         (exists(config(), ignored) && is_directory(checkpoints().folder(), ignored));
}

}  // namespace orbital
