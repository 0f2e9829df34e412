# A script that writes OUTPUT, the source that defines `build_stamp()`. It runs in every build, and
# leaves the file alone unless the version or the commit has changed.
set(commit "")
if(EXISTS ${CHECKOUT}/.git)
  execute_process(COMMAND git -C ${CHECKOUT} rev-parse --verify --quiet HEAD
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include "training/run/build_stamp.hpp"

orbital::BuildStamp orbital::build_stamp() { return {"@VERSION@", "@commit@"}; }
]])
