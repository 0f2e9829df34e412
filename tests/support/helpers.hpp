#pragma once

#include <cstdlib>
#include <string>

#include <gmock/gmock.h>

#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "tests/support/paths.hpp"

/// Expects an InputError whose message holds `words`.
#define EXPECT_REFUSED(statement, words)             \
  EXPECT_THAT([&] { static_cast<void>(statement); }, \
              testing::ThrowsMessage<orbital::InputError>(testing::HasSubstr(words)))

namespace orbital {

/// `position`, or the start if it is empty, after `steps`.
inline State state_of(const std::string& game, const std::string& position = "",
                      const std::string& steps = "") {
  State state = position.empty() ? State(find_game(game)) : State(find_game(game), position);
  play_steps(state, split_words(steps));
  return state;
}

/// A new folder that is removed afterwards.
class TempFolder {
 public:
  TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "orbital-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const Path& path() const { return path_; }
  Path operator/(const std::string& name) const { return path_ / name; }

  Path write(const std::string& name, const std::string& bytes) const {
    write_file_atomically(path_ / name, bytes);
    return path_ / name;
  }

 private:
  Path path_;
};

inline std::string bytes_of(const Path& path) { return read_file(path, 256 * kMegabyte); }

/// A file under tests/data.
inline Path test_data(const std::string& name) { return source_folder() / "tests" / "data" / name; }

}  // namespace orbital
