#include "core/plugins/plugin.hpp"

#include <cstdlib>
#include <map>
#include <mutex>

#include <dlfcn.h>

#include "core/registry.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

using ListGames = void (*)(std::vector<GameType>&);

/// The library is never unloaded, since its games live as long as the program.
ListGames open_plugin(const Path& library, const Path& file) {
  void* handle = ::dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr)
    throw InputError("cannot load the plugin " + quote(file.string()) + ": " +
                     printable(::dlerror()));
  void* entry = ::dlsym(handle, "orbital_games_2");
  if (entry == nullptr)
    throw InputError("the plugin " + quote(file.string()) +
                     " has no game for this Orbital: its source must end with ORBITAL_GAME(Rules), "
                     "and a .so of an earlier release must be compiled again");
  return reinterpret_cast<ListGames>(entry);
}

}  // namespace

std::vector<std::string> load_plugin(const Path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension != ".cpp" && extension != ".cc" && extension != ".so")
    throw InputError("a plugin is a .cpp or a .so file, not " + quote(file.string()));
  open_to_read(file);
  const PluginLibrary library =
      extension == ".so"
          ? PluginLibrary{absolute(file), checksum(read_file(file, kLargestGameCode))}
          : compiled_plugin(file);
  std::vector<GameType> games;
  open_plugin(library.file, file)(games);

  static std::mutex mutex;
  static std::map<std::string, decltype(GameType::create)> loaded;
  const std::scoped_lock lock(mutex);
  std::vector<std::string> names;
  for (const GameType& game : games) {
    if (loaded[game.info.name] != game.create)
      add_loaded_game(game.info, game.create, {file.string(), library.code_checksum});
    loaded[game.info.name] = game.create;
    names.push_back(game.info.name);
  }
  return names;
}

void load_plugins_of_environment() {
  const char* files = std::getenv("ORBITAL_PLUGINS");
  for (const std::string& file : split(files != nullptr ? files : "", ':')) {
    if (!file.empty()) load_plugin(file);
  }
}

}  // namespace orbital
