#include "tools/cli/run_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/cli/common_options.hpp"

namespace orbital {
namespace {

void set_option(std::vector<std::string>& command, const std::string& name,
                const std::string& value) {
  std::erase_if(command, [&](const std::string& word) { return word.starts_with(name + "="); });
  if (const auto given = std::ranges::find(command, name); command.end() - given >= 2) {
    command.erase(given, given + 2);
  }
  command.insert(command.end(), {name, value});
}

}  // namespace

void declare_run(Arguments& arguments, RunRequest& request, const std::string& folder_help) {
  arguments.text("--out", "DIR", request.out, folder_help);
  arguments.flag("--allow-programs", request.allows_programs,
                 "Let a config's ugi: and gtp: baselines start");
  declare_compute(arguments, request.compute);
}

void declare_minutes(Arguments& arguments, std::vector<Override>& overrides,
                     const std::string& help) {
  arguments.option("--minutes", "M", help, [&overrides](const std::string& value) {
    overrides.emplace_back("minutes", value);
  });
}

void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                       std::vector<std::string> command) {
  const Path normal = (folder / "").lexically_normal().parent_path();
  const bool has_name =
      normal.has_filename() && normal.filename() != "." && normal.filename() != "..";
  const std::string base = has_name ? normal : link_target(folder);
  int number = 2;
  while (std::filesystem::exists(fmt::format("{}-{}", base, number))) ++number;

  const bool takes_weights = !refusal.weights.empty() && command.at(1) == "train";
  if (takes_weights) set_option(command, "--init", refusal.weights);
  set_option(command, "--out", fmt::format("{}-{}", base, number));
  std::ranges::transform(command, command.begin(), shell_word);
  throw InputError(fmt::format("{}\nto start anew{}: {}", refusal.what(),
                               takes_weights ? " from its weights" : "", join(command, " ")));
}

}  // namespace orbital
