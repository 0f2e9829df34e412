#include "core/support/open_file.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {

OpenFile::OpenFile(Path path, int flags)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666)) {
  expect(descriptor_ >= 0);
}

OpenFile::OpenFile(int descriptor, Path name)
    : path_(std::move(name)), descriptor_(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) {
  expect(descriptor_ >= 0);
}

OpenFile::~OpenFile() { ::close(descriptor_); }

void OpenFile::expect(bool succeeded) const {
  if (succeeded) return;
  const int error = errno;
  throw std::system_error(error, std::generic_category(), "cannot write " + quote(path_.string()));
}

void OpenFile::write(std::string_view bytes) const {
  for (off_t done = 0; done < std::ssize(bytes);) {
    const ssize_t written = ::write(descriptor_, bytes.data() + done, bytes.size() - done);
    if (written >= 0) {
      done += written;
    } else if (const int error = errno; error != EINTR) {
      // Truncating keeps a full disk from leaving a part of a line. On a pipe it has no effect.
      if (done > 0) std::ignore = ::ftruncate(descriptor_, ::lseek(descriptor_, -done, SEEK_CUR));
      errno = error;
      expect(false);
    }
  }
}

void OpenFile::write_from(std::size_t offset, std::string_view bytes) const {
  expect(::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) >= 0);
  write(bytes);
  expect(::ftruncate(descriptor_, static_cast<off_t>(offset + bytes.size())) == 0);
}

void OpenFile::sync() const { expect(::fsync(descriptor_) == 0); }

bool OpenFile::lock(Wait wait) const {
  if (::flock(descriptor_, LOCK_EX | (wait == Wait::Yes ? 0 : LOCK_NB)) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  const std::string cause = std::strerror(errno);
  warn(quote(path_.string()) + " cannot be locked against other processes: " + cause);
  return true;
}

}  // namespace orbital
