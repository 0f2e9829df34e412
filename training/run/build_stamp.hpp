#pragma once

namespace orbital {

struct BuildStamp {
  const char* version;
  /// The commit is empty if Orbital was not built in a git checkout.
  const char* commit;
};

/// The build defines it in a source of its own, so that a new commit compiles nothing else.
BuildStamp build_stamp();

}  // namespace orbital
