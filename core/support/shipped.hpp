#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace orbital {

/// Holds the built-in configs, models, suites and pages, by their path in the source tree.
inline std::map<std::string, std::string_view>& shipped_files() {
  static std::map<std::string, std::string_view> files;
  return files;
}

inline std::optional<std::string_view> shipped_file(const std::string& path) {
  const auto found = shipped_files().find(path);
  return found == shipped_files().end() ? std::nullopt : std::optional(found->second);
}

}  // namespace orbital
