#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

/// A folder may include itself, and those on the lines above it. `search` and `nn` are apart.
constexpr std::array kLines{
    "core/support",
    "core",
    "core/games core/checks core/records core/plugins",
    "core/views",

    "search/mcts nn",
    "search/solver search/players nn/torch",
    "nn/inference nn/learning nn/export",
    "training/config",
    "training/data",
    "training/run",
    "training/players",
    "training/selfplay training/arena training/cluster training/report",
    "training/loop",
    "training/study",
    "training",
    "tools/cli tools/terminal tools/protocols tools/web tools/bench",

    "tools/commands",
    "tools",
    "tools/python",
};

struct Place {
  std::string folder;
  int line = -1;
};

/// What lies below a subfolder belongs to it. A new subfolder has no place until it is listed.
Place place_of(const std::string& file) {
  const std::vector<std::string> parts = split(file, '/');
  const std::string folder = parts.size() > 2 ? parts[0] + "/" + parts[1] : parts[0];
  for (int line = 0; line < std::ssize(kLines); ++line) {
    if (std::ranges::count(split_words(kLines[line]), folder) > 0) return {folder, line};
  }
  return {folder};
}

bool may_include(const std::string& file, const std::string& header) {
  const Place own = place_of(file);
  const Place other = place_of(header);
  if (file.starts_with("nn/") && header.starts_with("search/")) return false;
  if (file.starts_with("search/") && header.starts_with("nn/")) return false;
  return own.folder == other.folder || (other.line >= 0 && other.line < own.line);
}

/// The module that a header belongs to, which only files in a folder of that name may include.
std::string module_of(const std::string& header) {
  const std::string first = header.substr(0, header.find_first_of("/."));
  if (first == "ATen" || first == "c10" || ("/" + header).find("/torch/") != std::string::npos)
    return "torch";
  return first == "onnx" || first == "mpi" ? first : "";
}

using Includes = std::map<std::string, std::vector<std::string>>;

bool reaches(const Includes& includes, const std::string& from, const std::string& goal,
             std::set<std::string>& seen) {
  return includes.contains(from) &&
         std::ranges::any_of(includes.at(from), [&](const std::string& next) {
           return next == goal || (seen.insert(next).second && reaches(includes, next, goal, seen));
         });
}

std::vector<std::string> faults_in(const std::map<std::string, std::string>& sources) {
  std::vector<std::string> faults;
  Includes includes;
  for (const auto& [file, text] : sources) {
    if (place_of(file).line < 0) faults.push_back(file + " has no place");
    for (const std::string& line : split(text, '\n')) {
      if (!line.starts_with("#include ")) continue;
      const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
      const std::string module = module_of(header);
      const bool leaves_module =
          !module.empty() && file.find("/" + module + "/") == std::string::npos;
      if (leaves_module || (line[9] == '"' && !may_include(file, header)))
        faults.push_back(join({file, header}, " includes "));
      includes[file].push_back(header);
    }
  }
  for (const auto& [file, headers] : includes) {
    if (std::set<std::string> seen; reaches(includes, file, file, seen))
      faults.push_back(file + " is in a cycle");
  }
  return faults;
}

std::map<std::string, std::string> sources() {
  std::map<std::string, std::string> all;
  for (const char* folder : {"core", "search", "nn", "training", "tools"}) {
    for (const Path& file :
         std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
      if (file.string().ends_with("pp"))
        all[file.lexically_relative(source_folder())] = bytes_of(file);
    }
  }
  return all;
}

TEST(SourceLayout, EveryFolderKeepsItsPlace) {
  EXPECT_THAT(faults_in(sources()), testing::IsEmpty());
}

TEST(SourceLayout, APlantedFaultIsFound) {
  for (const auto& [file, header, fault] : std::vector<std::array<std::string, 3>>{
           {"training/config/config_keys.cpp", "training/players/player_name.hpp", "includes"},
           {"training/arena/match.cpp", "training/report/chart.hpp", "includes"},
           {"nn/inference/inference.cpp", "search/mcts/cache.hpp", "includes"},
           {"nn/inference/inference.cpp", "nn/torch/network.hpp", "includes"},
           {"core/game.hpp", "core/state.hpp", "is in a cycle"},
           {"core/misc/new.cpp", "core/support/text.hpp", "has no place"}}) {
    std::map<std::string, std::string> planted = sources();
    planted[file].append("\n#include \"").append(header).append("\"\n");
    EXPECT_THAT(faults_in(planted),
                testing::Contains(testing::StartsWith(join({file, fault}, " "))));
  }
}

}  // namespace
}  // namespace orbital
