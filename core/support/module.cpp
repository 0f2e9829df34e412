#include "core/support/module.hpp"

#include <stdexcept>

#include <dlfcn.h>

#include "core/support/call.hpp"
#include "core/support/files.hpp"

namespace orbital {

Path library_file() {
  Dl_info own{};
  ::dladdr(reinterpret_cast<const void*>(&library_file), &own);
  return own.dli_fname;
}

const void* module_address(const std::string& module, const char* name, ModuleSymbols symbols) {
  if (Call* call = Call::current()) call->before_using(module);
  const Path path = library_file().parent_path() / ("liborbital_" + module + ".so");
  void* library = ::dlopen(
      path.c_str(), RTLD_LAZY | (symbols == ModuleSymbols::Shared ? RTLD_GLOBAL : RTLD_LOCAL));
  void* entry = library == nullptr ? nullptr : ::dlsym(library, name);
  if (entry == nullptr) throw std::runtime_error("cannot load " + module + ": " + ::dlerror());
  return entry;
}

}  // namespace orbital
