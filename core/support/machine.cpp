#include "core/support/machine.hpp"

#include <algorithm>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <malloc.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/support/text.hpp"

namespace orbital {
namespace {

/// Reads the number after `key` at the start of a line. With no key, the number starts the line.
std::optional<std::int64_t> number_in(const Path& file, const std::string& key = "") {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::vector<std::string> words = split_words(line);
    if (key.empty() && !words.empty()) return parse_integer(words[0]);
    if (words.size() >= 2 && words[0] == key) return parse_integer(words[1]);
  }
  return std::nullopt;
}

/// Lists the folders of this process's control groups and their ancestors, in version 1 or 2.
std::vector<Path> control_groups(const Path& root, const std::string& controller) {
  std::vector<Path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // A line is NUMBER:CONTROLLERS:PATH, and version 2 names no controller.
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    if (!fields[1].empty() && std::ranges::count(split(fields[1], ','), controller) == 0) continue;
    folders.push_back(root / "sys/fs/cgroup" / (fields[1].empty() ? "" : controller));
    for (const Path& name : Path(fields[2]).relative_path())
      folders.push_back(folders.back() / name);
  }
  return folders;
}

}  // namespace

std::optional<std::uint64_t> free_memory(const Path& root) {
  std::vector<std::int64_t> limits;
  if (const auto kilobytes = number_in(root / "proc/meminfo", "MemAvailable:")) {
    limits.push_back(*kilobytes * 1024);
  }
  // Cached files do not count as used, since the kernel evicts them on demand.
  for (const Path& group : control_groups(root, "memory")) {
    for (const auto& [file, used] :
         {std::pair{"memory.max", "anon"}, {"memory.limit_in_bytes", "total_rss"}}) {
      if (const auto limit = number_in(group / file)) {
        limits.push_back(*limit - number_in(group / "memory.stat", used).value_or(0));
      }
    }
  }
  if (limits.empty()) return std::nullopt;
  return std::max<std::int64_t>(0, std::ranges::min(limits));
}

// Linux gives an ARM processor no name, only the numbers of its maker and its design.
std::string cpu_name() {
  std::vector<std::string> numbers;
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string value(trim(line.substr(line.find(':') + 1)));
    if (line.starts_with("model name")) return value;
    if (line.starts_with("CPU implementer")) numbers.push_back("implementer " + value);
    if (line.starts_with("CPU part")) numbers.push_back("part " + value);
  }
  return join(numbers, ", ");
}

bool has_arm_dot_product() {
#ifdef __aarch64__
  return (::getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
  return false;
#endif
}

void* map_zeroed(std::size_t bytes, bool in_huge_pages) {
  void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  if (in_huge_pages) ::madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  // Each large request would otherwise first merge all the small blocks that were freed.
  mallopt(M_MXFAST, 0);
#endif
}

std::array<int, 2> open_private_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  return ends;
}

std::optional<int> cpu_quota(const Path& root) {
  std::optional<int> least;
  for (const Path& group : control_groups(root, "cpu")) {
    std::int64_t quota = number_in(group / "cpu.cfs_quota_us").value_or(0);
    std::int64_t period = number_in(group / "cpu.cfs_period_us").value_or(0);
    std::ifstream(group / "cpu.max") >> quota >> period;
    if (quota <= 0 || period <= 0) continue;
    const auto cpus = static_cast<int>((quota + period - 1) / period);
    least = std::min(cpus, least.value_or(cpus));
  }
  return least;
}

}  // namespace orbital
