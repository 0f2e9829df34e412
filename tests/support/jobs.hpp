#pragma once

#include <optional>

#include "core/support/call.hpp"
#include "core/support/json.hpp"
#include "core/support/parallel.hpp"
#include "tests/support/helpers.hpp"
#include "training/train.hpp"

namespace orbital {

/// Overrides for a run whose strength and ratings are not the subject of the test.
inline const std::string kTinyRun =
    " selfplay.games=8 selfplay.sims=4 learner.batch_size=16 learner.reuse=1 "
    "evaluation.sims=2 evaluation.suite=none evaluation.openings=random ";

/// Calls the library in a temporary working folder, which holds the run `run` and the cache.
class Jobs : public testing::Test {
 protected:
  Jobs() {
    keep_libraries_single_threaded();
    current_path(folder.path());
    ::setenv("ORBITAL_CACHE", (folder / "cache").c_str(), 1);
    copy_stored("run.v1", "run");
  }
  ~Jobs() override {
    std::error_code ignored;
    current_path(earlier_folder_, ignored);
    if (earlier_cache_) {
      ::setenv("ORBITAL_CACHE", earlier_cache_->c_str(), 1);
    } else {
      ::unsetenv("ORBITAL_CACHE");
    }
  }

  static void copy_stored(const std::string& stored, const Path& copy) {
    std::filesystem::copy(test_data(stored), copy, std::filesystem::copy_options::recursive);
  }

  /// One on each line.
  static std::string warnings_of(const std::function<void()>& work) {
    Call call(Call::Warnings::Kept);
    const Call::Scope scope(&call);
    work();
    return join(call.warnings(), "\n");
  }

  /// What `work` says on standard error, without its warnings.
  static std::string notes_of(const std::function<void()>& work) {
    testing::internal::CaptureStderr();
    EXPECT_NO_THROW(warnings_of(work));
    return testing::internal::GetCapturedStderr();
  }

  static std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> lines;
    for (const std::string& line : split(trim(text), '\n')) lines.push_back(parse_json(line));
    return lines;
  }
  static std::vector<Json> lines_in(const Path& file) { return json_lines(bytes_of(file)); }

  static std::vector<Override> overrides(const std::string& assignments) {
    const std::vector<std::string> words = split_words(assignments);
    return {words.begin(), words.end()};
  }

  static TrainRequest run_of(const std::string& config, const std::string& assignments,
                             const std::optional<std::string>& out = {},
                             const std::optional<PlayerChoice>& init = {}) {
    return {{{{.memory_mb = 128}}, out}, config, overrides(assignments), init};
  }

  /// Leaves the run as a kill just after that generation would. Returns the first that it trained.
  static int train_to(int generation, TrainRequest request) {
    struct Stopped {};
    int first = 0;
    request.on_generation = [&](const Json& metrics) {
      if (first == 0) first = metrics["generation"];
      if (metrics["generation"] == generation) throw Stopped{};
    };
    EXPECT_THROW(train(request), Stopped);
    return first;
  }

  TempFolder folder;

 private:
  static std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
  }

  Path earlier_folder_ = std::filesystem::current_path();
  std::optional<std::string> earlier_cache_ = variable("ORBITAL_CACHE");
};

}  // namespace orbital
