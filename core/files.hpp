#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace orbital {

using Path = std::filesystem::path;

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

/// A whole file. Throws an InputError if it is missing, or longer than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

/// The same for the rest of a stream, which an error calls `name`.
std::string read_stream(std::istream& stream, std::size_t max_bytes, const std::string& name);

/// Text as UTF-8 without a byte-order mark, whether it came as UTF-8 or UTF-16.
std::string decode_text(std::string bytes);

/// Replaces a file so that a crash leaves either the old content or the new, never a part.
void write_file_atomically(const Path& path, std::string_view bytes);
void write_file_if_changed(const Path& path, std::string_view bytes);
void append_to_file(const Path& path, std::string_view bytes);
/// Where `write_file_atomically` builds the new content.
Path partial_path(const Path& path);

/// Throws an InputError unless a file could be written at `path`. Call it before long work.
void expect_writable(const Path& path);

/// Writes a file line by line, so that an interrupted command keeps what it has finished.
class LineWriter {
 public:
  explicit LineWriter(Path path);
  void write(std::string_view line);

 private:
  Path path_;
  std::ofstream stream_;
};

/// `ORBITAL_CACHE`, else `orbital` in `XDG_CACHE_HOME` or `~/.cache`. It may not exist yet.
Path cache_folder();

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace orbital
