#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace orbital {

using Path = std::filesystem::path;

inline constexpr std::size_t kMegabyte = std::size_t{1} << 20;

/// Throws an InputError if the file is missing, or longer than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

/// Reads a user's file as `InputEncoding` says, and gives it as UTF-8.
std::string read_text_file(const Path& path, std::size_t max_bytes);

std::string read_bytes(std::streambuf& input, std::size_t count);
/// Reads at most the first `count` bytes.
std::string read_file_start(const Path& path, std::size_t count);
/// Throws an InputError that gives the cause.
std::ifstream open_to_read(const Path& path);
bool file_holds(const Path& path, std::string_view bytes);
/// Returns the absolute path that writing to `path` would reach, even if no file is there yet.
Path link_target(Path path);

/// Replaces one of Orbital's own files so that a crash leaves the old content or the new, never a
/// part. Files that the user names go through `OutputFile`.
void write_file_atomically(const Path& path, std::string_view bytes);
void write_file_if_changed(const Path& path, std::string_view bytes);
void append_to_file(const Path& path, std::string_view bytes);
/// Returns the temporary file in which `write_file_atomically` builds the new content.
Path partial_path(const Path& path);

/// Throws an InputError unless a file could be written at `path`. Call it before long work.
void expect_writable(const Path& path);

/// Returns `ORBITAL_CACHE`, else `orbital` in `XDG_CACHE_HOME` or `~/.cache`. It may not exist yet.
Path cache_folder();

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace orbital
