#include "core/module.hpp"

#include <stdexcept>

#include <dlfcn.h>

#include "core/files.hpp"

namespace orbital {

void* module_entry(const std::string& name, ModuleSymbols symbols) {
  Dl_info own{};
  ::dladdr(reinterpret_cast<const void*>(&module_entry), &own);
  const Path path = Path(own.dli_fname).parent_path() / ("liborbital_" + name + ".so");
  void* library = ::dlopen(
      path.c_str(), RTLD_LAZY | (symbols == ModuleSymbols::Shared ? RTLD_GLOBAL : RTLD_LOCAL));
  void* entry = library == nullptr ? nullptr : ::dlsym(library, ("orbital_" + name).c_str());
  if (entry == nullptr) throw std::runtime_error("cannot load " + name + ": " + ::dlerror());
  return entry;
}

}  // namespace orbital
