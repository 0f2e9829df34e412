#pragma once

#include <filesystem>
#include <string>

namespace orbital {

/// Returns the path of Orbital's own shared library.
std::filesystem::path library_file();

/// Says whether the libraries that a module loads later can see its symbols.
enum class ModuleSymbols { Private, Shared };

/// Loads `liborbital_MODULE.so`, and returns the address of its variable `name`. Modules lie beside
/// Orbital's own library, in a build folder and once installed.
const void* module_address(const std::string& module, const char* name, ModuleSymbols symbols);

template <class Value>
const Value& module_value(const std::string& module, const char* name,
                          ModuleSymbols symbols = ModuleSymbols::Private) {
  return *static_cast<const Value*>(module_address(module, name, symbols));
}

}  // namespace orbital
