#include "nn/modules.hpp"

#include <cstdlib>
#include <stdexcept>

#include <dlfcn.h>

#include "core/files.hpp"

namespace orbital {
namespace {

/// Modules lie beside the library that holds this code, in a build folder and once installed.
template <class Module>
const Module* load(const std::string& name) {
  Dl_info own{};
  ::dladdr(reinterpret_cast<const void*>(&keep_libraries_single_threaded), &own);
  const Path path = Path(own.dli_fname).parent_path() / ("liborbital_" + name + ".so");
  void* library = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : ::dlsym(library, ("orbital_" + name).c_str());
  if (entry == nullptr) throw std::runtime_error("cannot load " + name + ": " + ::dlerror());
  return reinterpret_cast<const Module* (*)()>(entry)();
}

}  // namespace

const TorchModule& torch_module() {
  static const auto* module = load<TorchModule>("torch");
  return *module;
}

const OnnxModule& onnx_module() {
  static const auto* module = load<OnnxModule>("onnx");
  return *module;
}

void keep_libraries_single_threaded() {
  for (const char* variable : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"}) {
    ::setenv(variable, "1", 1);
  }
}

}  // namespace orbital
