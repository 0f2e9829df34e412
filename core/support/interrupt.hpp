#pragma once

#include <sys/types.h>

namespace orbital {

inline constexpr int kInterruptedStatus = 130;

/// Makes SIGINT, SIGTERM and SIGHUP end the program at once, with status 130. That loses nothing
/// finished, because every file is written atomically or line by line.
void exit_on_interrupt();

/// Process groups that such an exit takes with it, as does one by SIGQUIT or SIGPIPE.
void adopt_process_group(pid_t group);
void release_process_group(pid_t group);

}  // namespace orbital
