#include "core/support/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/support/character_sets.hpp"
#include "core/support/input_error.hpp"
#include "core/support/open_file.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

std::ifstream open_to_read(const Path& path) {
  if (std::error_code ignored; is_directory(path, ignored)) {
    throw InputError(quote(path.string()) + " is a folder, not a file");
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    throw InputError(fmt::format("cannot read {}: {}", quote(path.string()), std::strerror(errno)));
  }
  return stream;
}

std::string read_bytes(std::streambuf& input, std::size_t count) {
  std::string bytes;
  std::array<char, 1 << 14> block;
  while (const auto got = input.sgetn(block.data(), std::min(block.size(), count - bytes.size())))
    bytes.append(block.data(), got);
  return bytes;
}

std::string read_file_start(const Path& path, std::size_t count) {
  return read_bytes(*open_to_read(path).rdbuf(), count);
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  // Where the size is known, a file that is too large is refused unread.
  if (std::error_code unknown; file_size(path, unknown) <= max_bytes || unknown) {
    std::string bytes = read_file_start(path, max_bytes + 1);
    if (bytes.size() <= max_bytes) return bytes;
  }
  throw InputError(fmt::format("{} is larger than the limit of {} MB", quote(path.string()),
                               max_bytes / kMegabyte));
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  const std::string bytes = read_file(path, max_bytes);
  try {
    return decode_text(bytes, InputEncoding::current());
  } catch (const InputError& error) {
    throw InputError(printable(path.string()) + ": " + error.what());
  }
}

bool file_holds(const Path& path, std::string_view bytes) {
  std::error_code missing;
  return file_size(path, missing) == bytes.size() && read_file(path, bytes.size()) == bytes;
}

Path link_target(Path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int i = 0; i < kMostLinks && is_symlink(path, ignored); ++i) {
    path = folder_of(path) / read_symlink(path, ignored);
  }
  return weakly_canonical(absolute(path), ignored);
}

Path partial_path(const Path& path) { return path.string() + ".partial"; }

void write_file_atomically(const Path& path, std::string_view bytes) {
  const Path partial = partial_path(path);
  try {
    const OpenFile file(partial, O_TRUNC);
    if (exists(path)) permissions(partial, status(path).permissions());
    file.write(bytes);
    file.sync();
    std::filesystem::rename(partial, path);
  } catch (const std::system_error& error) {
    ::unlink(partial.c_str());
    throw std::system_error(error.code(), "cannot write " + quote(path.string()));
  }
}

void write_file_if_changed(const Path& path, std::string_view bytes) {
  if (!file_holds(path, bytes)) write_file_atomically(path, bytes);
}

void append_to_file(const Path& path, std::string_view bytes) {
  const OpenFile file(path, O_APPEND);
  file.write(bytes);
  file.sync();
}

void expect_writable(const Path& path) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("cannot write {}: {}", quote(path.string()), cause));
  };
  std::error_code ignored;
  if (path.empty()) refuse("the name is empty");
  if (is_directory(path, ignored)) refuse("it is a folder");
  if (!is_directory(folder_of(path), ignored)) {
    refuse("there is no folder " + quote(folder_of(path).string()));
  }
  if (::access((exists(path, ignored) ? path : folder_of(path)).c_str(), W_OK) != 0) {
    refuse(std::strerror(errno));
  }
}

Path cache_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return Path(value != nullptr ? value : "");
  };
  if (Path own = variable("ORBITAL_CACHE"); !own.empty()) return own;
  if (const Path shared = variable("XDG_CACHE_HOME"); !shared.empty()) return shared / "orbital";
  return variable("HOME") / ".cache" / "orbital";
}

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace orbital
