#include <cstdlib>

#include "nn/inference/int8/backend.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "core/support/machine.hpp"
#include "core/support/text.hpp"

namespace orbital::int8 {
namespace {

#ifdef __x86_64__
/// Clang 14's `__builtin_cpu_supports` does not know AVX-VNNI. Asking it for AVX2 shows that the
/// system saves the registers.
bool has_avx_vnni() {
  constexpr unsigned kAvxVnni = 1U << 4;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __builtin_cpu_supports("avx2") && __get_cpuid_count(7, 1, &eax, &ebx, &ecx, &edx) != 0 &&
         (eax & kAvxVnni) != 0;
}
#endif

}  // namespace

std::vector<const Kernel*> runnable_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vnni")) {
    kernels.push_back(&vnni_kernel());
  }
  if (has_avx_vnni()) kernels.push_back(&avxvnni_kernel());
  if (__builtin_cpu_supports("avx2")) kernels.push_back(&avx2_kernel());
#elif defined(__aarch64__)
  if (has_arm_dot_product()) kernels.push_back(&neon_kernel());
#endif
  kernels.push_back(&portable_kernel());
  return kernels;
}

const Kernel& chosen_kernel() {
  const std::vector<const Kernel*> kernels = runnable_kernels();
  const char* forced = std::getenv("ORBITAL_KERNEL");
  if (forced == nullptr || *forced == 0) return *kernels.front();
  std::vector<std::string> names;
  names.reserve(kernels.size());
  for (const Kernel* kernel : kernels) names.emplace_back(kernel->name);
  return *kernels[read_choice("on this CPU, ORBITAL_KERNEL", forced, names)];
}

}  // namespace orbital::int8
