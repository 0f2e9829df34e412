#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/support/files.hpp"
#include "core/support/json.hpp"
#include "core/support/line_reader.hpp"

namespace orbital {

/// For checks against data that is not part of the repository. They skip where it is missing.
class ReferenceData : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("ORBITAL_REFERENCE_DATA");
    if (folder == nullptr || *folder == 0) GTEST_SKIP() << "ORBITAL_REFERENCE_DATA is not set";
    folder_ = folder;
  }

  const Path& folder() const { return folder_; }

  std::vector<Json> lines_of(const std::string& file) const {
    std::vector<Json> lines;
    for_each_line(folder_ / file,
                  [&](const std::string& line) { lines.push_back(parse_json(line)); });
    EXPECT_FALSE(lines.empty());
    return lines;
  }

 private:
  Path folder_;
};

}  // namespace orbital
