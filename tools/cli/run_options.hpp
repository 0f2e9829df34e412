#pragma once

#include "tools/cli/command.hpp"
#include "training/config/config_file.hpp"
#include "training/run/run_identity.hpp"
#include "training/run_request.hpp"

namespace orbital {

/// `--out`, `--allow-programs` and the options of `declare_compute`.
void declare_run(Arguments& arguments, RunRequest& request, const std::string& folder_help);
/// `--minutes`, which is an override.
void declare_minutes(Arguments& arguments, std::vector<Override>& overrides,
                     const std::string& help);

/// Throws `refusal` on, with the user's command changed so that it starts anew beside `folder`.
[[noreturn]] void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                                    std::vector<std::string> command);

}  // namespace orbital
