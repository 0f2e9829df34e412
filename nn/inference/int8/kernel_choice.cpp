#include "nn/inference/int8/kernel_choice.hpp"

#include <cstdlib>

#include "core/support/machine.hpp"
#include "core/support/text.hpp"

namespace orbital::int8 {

std::vector<const Kernel*> runnable_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vnni")) {
    kernels.push_back(&vnni_kernel());
  }
  if (__builtin_cpu_supports("avxvnni")) kernels.push_back(&avxvnni_kernel());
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
