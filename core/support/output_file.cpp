#include "core/support/output_file.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/support/character_sets.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestSharedFile = 1024 * kMegabyte;

/// Terminals and /dev/null hold nothing that could be lost or mixed up.
bool is_open_on(int descriptor, const Path& path) {
  struct stat open{};
  struct stat named{};
  return ::fstat(descriptor, &open) == 0 && ::stat(path.c_str(), &named) == 0 &&
         open.st_dev == named.st_dev && open.st_ino == named.st_ino && !S_ISCHR(open.st_mode);
}

bool is_same_file(const Path& output, const Path& other) {
  std::error_code ignored;
  if (other.empty() || is_character_file(output, ignored)) return false;
  if (other == "-") return is_open_on(STDIN_FILENO, output);
  return equivalent(output, other, ignored) || link_target(output) == link_target(other);
}

/// Returns a file's content as UTF-8 to which a line can be added.
std::string lines_of(const Path& path, const std::string& bytes, char opening) {
  const std::string text = decode_text(bytes);
  if (!trim(text).empty() && !trim(text).starts_with(opening)) {
    throw InputError(quote(path.string()) + " holds something other than " +
                     (opening == '{' ? "JSON Lines" : "SGF"));
  }
  return text.empty() || text.ends_with('\n') ? text : text + '\n';
}

/// Touches only what differs, so a kill cannot harm the lines before it.
void rewrite(const OpenFile& file, const std::string& before, std::string_view text) {
  const std::size_t unchanged = std::ranges::mismatch(text, before).in1 - text.begin();
  file.write_from(unchanged, text.substr(unchanged));
}

}  // namespace

void keep_earlier_file(const Path& path) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored) || fs::is_empty(path)) return;
  // The copy is not NAME.1.jsonl, which a script's *.jsonl would take for more games.
  const std::string base = is_symlink(path) ? link_target(path) : path;
  Path copy;
  for (int number = 1; copy.empty() || exists(symlink_status(copy)); ++number) {
    copy = fmt::format("{}.~{}~", base, number);
  }
  if (std::error_code error; !copy_file(path, copy, error)) {
    if (error != std::errc::file_exists) fs::remove(copy, ignored);
    throw std::system_error(error, "cannot write " + quote(copy.string()));
  }
  warn(fmt::format("the earlier {} is kept as {}", quote(path.string()), quote(copy.string())));
}

OutputFile::OutputFile(Path path, const std::vector<Path>& in_use) : path_(std::move(path)) {
  expect_writable(path_);
  if (std::ranges::any_of(in_use, [&](const Path& other) { return is_same_file(path_, other); })) {
    throw InputError(quote(path_.string()) +
                     " is also another file of this command; choose another for the output");
  }
  take_standard_stream();
}

// The stream is reused, since opening a file behind `>>` anew would empty it.
void OutputFile::take_standard_stream() {
  if (is_open_on(STDOUT_FILENO, path_)) {
    file_.emplace(STDOUT_FILENO, path_);
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
  } else if (is_open_on(STDERR_FILENO, path_)) {
    file_.emplace(STDERR_FILENO, path_);
  }
}

bool OutputFile::open() {
  file_.emplace(path_);
  if (!is_regular_file(path_)) return false;
  if (file_->lock(OpenFile::Wait::No)) return true;
  throw InputError("another process is writing " + quote(path_.string()));
}

void OutputFile::replace(std::string_view bytes) {
  // A new file under the name would not reach a device, a stream, or the file's other hard links.
  if (file_ || (exists(path_) && (!is_regular_file(path_) || hard_link_count(path_) > 1)))
    return write(bytes);
  if (exists(path_)) open();
  if (file_holds(path_, bytes)) return;
  keep_earlier_file(path_);
  write_file_atomically(is_symlink(path_) ? link_target(path_) : path_, bytes);
}

void OutputFile::write(std::string_view bytes) {
  if (!file_ && open()) {
    if (!file_holds(path_, bytes)) keep_earlier_file(path_);
    file_->write_from(0, "");
  }
  file_->write(bytes);
}

void OutputFile::resume() {
  if (file_ || !open())
    throw InputError("only a regular file can be resumed, not " + quote(path_.string()));
  const std::string before = read_file(path_, kLargestSharedFile);
  std::string text = lines_of(path_, before, '{');
  const std::size_t last = text.find_last_of("\r\n", text.size() - 2) + 1;
  if (!before.empty() && !before.ends_with('\n') && trim(text.substr(last)).starts_with('{') &&
      !Json::accept(text.substr(last))) {
    warn("the last line of " + quote(path_.string()) + " was cut short, and is dropped");
    text.erase(last);
  }
  rewrite(*file_, before, text);
}

void OutputFile::keep_line(const std::string& line) {
  if (file_ || is_other(path_)) return write_line(line);
  const OpenFile file(path_);
  file.lock(OpenFile::Wait::Yes);
  const std::string before = read_file(path_, kLargestSharedFile);
  std::string text = lines_of(path_, before, line.front());
  const std::size_t own = kept_line_.empty() ? std::string::npos : text.rfind(kept_line_);
  text.replace(std::min(own, text.size()), kept_line_.size(), line + '\n');
  rewrite(file, before, text);
  kept_line_ = line + '\n';
}

std::unique_ptr<OutputFile> text_output(const std::optional<std::string>& path,
                                        const std::vector<Path>& in_use) {
  if (!path) return nullptr;
  if (path->ends_with(".safetensors") && fs::exists(*path)) {
    throw InputError(quote(*path) + " is a checkpoint; choose another file for the output");
  }
  return std::make_unique<OutputFile>(*path, in_use);
}

}  // namespace orbital
