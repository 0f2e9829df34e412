#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace orbital {

/// The configs, models, suites and pages that are built into the program, by their path in the
/// source tree.
inline std::map<std::string, std::string_view>& shipped_files() {
  static std::map<std::string, std::string_view> files;
  return files;
}

inline std::optional<std::string_view> shipped_file(const std::string& path) {
  const auto found = shipped_files().find(path);
  return found == shipped_files().end() ? std::nullopt : std::optional(found->second);
}

}  // namespace orbital
