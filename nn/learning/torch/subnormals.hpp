#pragma once

#include <cfenv>

#include <ATen/Context.h>

namespace orbital {

/// While it lives, its thread takes subnormal numbers for zero. The momentum of a weight without a
/// gradient decays into them and stays there, and Intel's CPUs multiply them many times slower.
/// The thread may be the user's own, so it gets its old arithmetic back.
class SubnormalsAsZero {
 public:
  SubnormalsAsZero() {
    std::fegetenv(&before_);
    at::globalContext().setFlushDenormal(true);
  }
  SubnormalsAsZero(const SubnormalsAsZero&) = delete;
  SubnormalsAsZero& operator=(const SubnormalsAsZero&) = delete;
  ~SubnormalsAsZero() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace orbital
