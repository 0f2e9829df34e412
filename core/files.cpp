#include "core/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace orbital {
namespace {

[[noreturn]] void fail_to_write(const Path& path, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + quote(path.string()));
}

[[noreturn]] void refuse_size(const std::string& name, std::size_t max_bytes) {
  throw InputError(
      fmt::format("{} is larger than the limit of {} MB", name, max_bytes / kMegabyte));
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// Returns 0, or the error that stopped it.
int write_and_sync(const Path& path, std::string_view bytes, int mode) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
  if (file < 0) return errno;
  int error = 0;
  while (!bytes.empty() && error == 0) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && ::fsync(file) != 0) error = errno;
  if (::close(file) != 0 && error == 0) error = errno;
  return error;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80 >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::string read_file(const Path& path, std::size_t max_bytes) {
  std::error_code ignored;
  if (is_directory(path, ignored)) {
    throw InputError(quote(path.string()) + " is a folder, not a file");
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    throw InputError(fmt::format("cannot read {}: {}", quote(path.string()), std::strerror(errno)));
  }
  // Where the size is known, a file that is too large is refused unread.
  if (const auto size = file_size(path, ignored); !ignored && size > max_bytes)
    refuse_size(quote(path.string()), max_bytes);
  return read_stream(stream, max_bytes, quote(path.string()));
}

std::string read_stream(std::istream& stream, std::size_t max_bytes, const std::string& name) {
  std::string bytes;
  std::array<char, 1 << 14> block;
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > max_bytes) refuse_size(name, max_bytes);
  }
  return bytes;
}

std::string decode_text(std::string bytes) {
  const bool may_be_wide = bytes.size() >= 2;
  if (bytes.starts_with("\xFF\xFE") || (may_be_wide && bytes[0] != 0 && bytes[1] == 0)) {
    bytes = from_utf16(bytes, false);
  } else if (bytes.starts_with("\xFE\xFF") || (may_be_wide && bytes[0] == 0 && bytes[1] != 0)) {
    bytes = from_utf16(bytes, true);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

Path partial_path(const Path& path) { return path.string() + ".partial"; }

void write_file_atomically(const Path& path, std::string_view bytes) {
  std::error_code ignored;
  if (is_other(path, ignored)) {
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) fail_to_write(path, errno);
    return;
  }
  const Path partial = partial_path(path);
  int error = write_and_sync(partial, bytes, O_TRUNC);
  if (error == 0 && ::rename(partial.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) {
    ::unlink(partial.c_str());
    fail_to_write(path, error);
  }
}

void write_file_if_changed(const Path& path, std::string_view bytes) {
  std::error_code missing;
  if (file_size(path, missing) != bytes.size() || read_file(path, bytes.size()) != bytes) {
    write_file_atomically(path, bytes);
  }
}

void append_to_file(const Path& path, std::string_view bytes) {
  if (const int error = write_and_sync(path, bytes, O_APPEND); error != 0)
    fail_to_write(path, error);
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

LineWriter::LineWriter(Path path) : path_(std::move(path)), stream_(path_) {
  if (!stream_) fail_to_write(path_, errno);
}

void LineWriter::write(std::string_view line) {
  if (!(stream_ << line << '\n' << std::flush)) fail_to_write(path_, errno);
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
