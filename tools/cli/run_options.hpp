#pragma once

#include "tools/cli/command.hpp"
#include "training/config/config_file.hpp"
#include "training/run/run_identity.hpp"
#include "training/run_request.hpp"

namespace orbital {

/// Declares `--out`, `--allow-programs` and the options of `declare_compute`.
void declare_run(Arguments& arguments, RunRequest& request, const std::string& folder_help);
/// Declares `--minutes`, which overrides the config's budget.
void declare_minutes(Arguments& arguments, std::vector<Override>& overrides,
                     const std::string& help);

/// Rethrows `refusal` with advice: the user's command, changed to start anew beside `folder`.
[[noreturn]] void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                                    std::vector<std::string> command);

}  // namespace orbital
