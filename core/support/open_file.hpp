#pragma once

#include <string_view>

#include "core/support/files.hpp"

namespace orbital {

/// A file that is open for writing. Every failure is a std::system_error that names it.
class OpenFile {
 public:
  /// Makes the file if need be. `flags` are further ones of open(2).
  explicit OpenFile(Path path, int flags = 0);
  /// Writes to what `descriptor` is open on, from where that stands.
  OpenFile(int descriptor, Path name);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  void write(std::string_view bytes) const;
  /// Replaces all from `offset` on.
  void write_from(std::size_t offset, std::string_view bytes) const;
  void sync() const;

  enum class Wait { No, Yes };
  /// Holds it against other processes until it is closed. False if one of them holds it. NFS passes
  /// a lock to its server only for a regular file.
  bool lock(Wait wait) const;

 private:
  void expect(bool succeeded) const;

  Path path_;
  int descriptor_;
};

}  // namespace orbital
