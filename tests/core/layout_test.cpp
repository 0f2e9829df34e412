#include <map>
#include <set>

#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(SourceLayout, IncludesFollowTheArrows) {
  const std::map<std::string, std::set<std::string>> allowed{
      {"core", {"core"}},
      {"search", {"core", "search"}},
      {"nn", {"core", "nn"}},
      {"training", {"core", "search", "nn", "training"}},
      {"tools", {"core", "search", "nn", "training", "tools"}}};
  int includes = 0;
  for (const auto& [folder, may_see] : allowed) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
      if (!entry.is_regular_file()) continue;
      const bool is_torch_module = entry.path().parent_path().filename() == "torch";
      for (const std::string& line : split(bytes_of(entry.path()), '\n')) {
        if (!line.starts_with("#include ")) continue;
        ++includes;
        const std::string first = line.substr(10, line.find('/') - 10);
        const bool is_own = line[9] == '"';
        const bool is_libtorch = first == "torch" || first == "ATen" || first == "c10";
        EXPECT_TRUE(is_own ? may_see.contains(first) : is_torch_module || !is_libtorch)
            << entry.path() << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace orbital
