#pragma once

#include <string_view>

#include "core/support/files.hpp"

namespace orbital {

/// Holds a file open for writing. Every failure is a std::system_error that names the file.
class OpenFile {
 public:
  /// Creates the file if need be. `flags` are added to those of open(2).
  explicit OpenFile(Path path, int flags = 0);
  /// Writes to the file behind `descriptor`, from its current offset.
  OpenFile(int descriptor, Path name);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  void write(std::string_view bytes) const;
  /// Replaces everything from `offset` on.
  void write_from(std::size_t offset, std::string_view bytes) const;
  void sync() const;

  enum class Wait { No, Yes };
  /// Locks the file against other processes until it is closed, or returns false if one holds it.
  /// NFS passes a lock to its server only for a regular file.
  bool lock(Wait wait) const;

 private:
  void expect(bool succeeded) const;

  Path path_;
  int descriptor_;
};

}  // namespace orbital
