#pragma once

#include <string>

namespace orbital {

/// Whether the libraries that a module loads later can see its symbols.
enum class ModuleSymbols { Private, Shared };

/// Loads `liborbital_NAME.so`, and returns the address of its function `orbital_NAME`. Modules lie
/// beside Orbital's own library, in a build folder and once installed.
void* module_entry(const std::string& name, ModuleSymbols symbols);

template <class Module>
Module* load_module(const std::string& name, ModuleSymbols symbols = ModuleSymbols::Private) {
  return reinterpret_cast<Module* (*)()>(module_entry(name, symbols))();
}

}  // namespace orbital
