#pragma once

#include "tools/cli/command.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {

/// For the commands that train.
inline void declare_allow_programs(Arguments& arguments, bool& allows) {
  arguments.flag("--allow-programs", allows, "Let a config's ugi: and gtp: baselines start");
}

/// Throws `refusal` on, with the user's command changed so that it starts anew beside `folder`.
[[noreturn]] void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                                    std::vector<std::string> command);

}  // namespace orbital
