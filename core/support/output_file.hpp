#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/support/files.hpp"
#include "core/support/open_file.hpp"

namespace orbital {

/// Copies a file that is about to be replaced to `NAME.~N~`, and warns that it did.
void keep_earlier_file(const Path& path);

/// Every command writes the files that a user names through this class, so none destroys a file:
/// what was there is kept under another name. Links, modes and devices stay as they are. If the
/// file is standard output, what the program prints goes to standard error from then on.
class OutputFile {
 public:
  /// Changes no file, so call it before long work. Throws an InputError if `path` cannot be
  /// written, or is among `in_use`, the other files that the command reads or writes.
  explicit OutputFile(Path path, const std::vector<Path>& in_use = {});

  const Path& path() const { return path_; }

  /// Makes `bytes` the whole file. If that fails, as on a full disk, the file stays as it was.
  void replace(std::string_view bytes);

  /// The first call replaces the file's content, and later ones append. A failed call adds nothing.
  void write(std::string_view bytes);
  /// The line is written at once, so that an interrupted command keeps what it has finished.
  void write_line(const std::string& line) { write(line + '\n'); }
  /// Makes writing go on after the lines that the file holds, and holds it against other processes.
  /// A last line that a kill has cut short is dropped.
  void resume();
  /// Adds one line to a file of JSON Lines or SGF, and on later calls replaces that line. Other
  /// processes may do the same meanwhile.
  void keep_line(const std::string& line);

 private:
  void take_standard_stream();
  /// Returns whether the file is a regular one, which is then locked.
  bool open();

  Path path_;
  std::optional<OpenFile> file_;
  std::string kept_line_;
};

/// Opens an output for text, which must never replace a checkpoint. Returns null without a path.
std::unique_ptr<OutputFile> text_output(const std::optional<std::string>& path,
                                        const std::vector<Path>& in_use = {});

}  // namespace orbital
