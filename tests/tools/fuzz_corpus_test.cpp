#include "tests/fuzz/targets.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(FuzzCorpus, EverySeedAndFindIsTakenOrRefusedCleanly) {
  for (const auto& [name, target] : fuzz::targets()) {
    int inputs = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(source_folder() / "tests/fuzz/corpus" / name)) {
      EXPECT_NO_THROW(target(bytes_of(file.path()))) << file.path();
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << name;
  }
}

}  // namespace
}  // namespace orbital
