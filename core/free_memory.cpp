#include "core/free_memory.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace orbital {
namespace {

/// The number that follows `key` at the start of a line; with no key, the one that starts a line.
std::optional<std::int64_t> number_in(const Path& file, const std::string& key = "") {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::vector<std::string> words = split_words(line);
    if (key.empty() && !words.empty()) return parse_integer(words[0]);
    if (words.size() >= 2 && words[0] == key) return parse_integer(words[1]);
  }
  return std::nullopt;
}

/// Adds what is left in a control group and each one above it. Cached files do not count as used,
/// since they give way.
void add_group_limits(Path folder, const Path& group, const char* limit_file, const char* used_key,
                      std::vector<std::int64_t>& limits) {
  const auto add = [&] {
    if (const auto limit = number_in(folder / limit_file)) {
      limits.push_back(*limit - number_in(folder / "memory.stat", used_key).value_or(0));
    }
  };
  add();
  for (const Path& name : group.relative_path()) {
    folder /= name;
    add();
  }
}

}  // namespace

std::optional<std::uint64_t> free_memory(const Path& root) {
  std::vector<std::int64_t> limits;
  if (const auto kilobytes = number_in(root / "proc/meminfo", "MemAvailable:")) {
    limits.push_back(*kilobytes * 1024);
  }
  const Path groups = root / "sys/fs/cgroup";
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // NUMBER:CONTROLLER:PATH, where version 2 names no controller.
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    if (fields[1].empty()) {
      add_group_limits(groups, fields[2], "memory.max", "anon", limits);
    } else if (fields[1] == "memory") {
      add_group_limits(groups / "memory", fields[2], "memory.limit_in_bytes", "total_rss", limits);
    }
  }
  if (limits.empty()) return std::nullopt;
  return std::max<std::int64_t>(0, std::ranges::min(limits));
}

}  // namespace orbital
