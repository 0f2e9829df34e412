#pragma once

#include "tools/cli/command.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {

/// Throws `refusal` on, with the user's command changed so that it starts anew beside `folder`.
[[noreturn]] void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                                    std::vector<std::string> command);

}  // namespace orbital
