#include <cstdlib>

#include <fmt/format.h>

#include "core/plugins/plugin.hpp"
#include "core/support/call.hpp"
#include "core/support/child_process.hpp"
#include "core/support/log.hpp"
#include "core/support/module.hpp"
#include "core/support/open_file.hpp"
#include "core/support/shipped.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kLargestSource = 64 * kMegabyte;
constexpr double kSecondsToCompile = 3600;
constexpr const char* kCompilerFlags =
    "-std=c++20 -O3 -Wall -shared -fPIC -fvisibility=hidden -DFMT_HEADER_ONLY";

std::vector<std::string> compiler() {
  const char* chosen = std::getenv("CXX");
  std::vector<std::string> words = split_words(chosen != nullptr ? chosen : "");
  if (words.empty()) words = {is_runnable(ORBITAL_COMPILER) ? ORBITAL_COMPILER : "c++"};
  if (is_runnable(words[0])) return words;
  throw InputError("a plugin needs a C++20 compiler, but there is no " + quote(words[0]) +
                   "; install g++, or name one in CXX");
}

/// The public headers are built in, so that they are always those of this very library.
std::map<Path, std::string_view> public_headers() {
  std::map<Path, std::string_view> headers;
  for (const auto& [path, text] : shipped_files()) {
    if (path.ends_with(".hpp")) headers[path == "tools/orbital.hpp" ? "orbital.hpp" : path] = text;
  }
  return headers;
}

/// Hashes the files that the last compilation's Make `rule` lists, or returns 0 if one is gone.
/// Orbital's `headers` are left out, since the name of the rule's folder covers them.
std::uint64_t inputs_checksum(const Path& rule, const Path& headers) {
  if (!exists(rule)) return 0;
  std::string text = read_file(rule, kLargestSource);
  for (const auto& [escaped, plain] :
       {std::pair{"\\\n", " "}, {"\\ ", "\x1f"}, {"\\#", "#"}, {"$$", "$"}})
    text = replace_all(text, escaped, plain);
  std::uint64_t sum = 0;
  for (const std::string& word : split_words(text.substr(text.find(':') + 1))) {
    const Path file = replace_all(word, "\x1f", " ");
    if (!exists(file)) return 0;
    if (!canonical(file).string().starts_with((weakly_canonical(headers) / "").string()))
      sum = checksum(read_file(file, kLargestSource), sum);
  }
  return sum;
}

void compile(const Path& source, const Path& headers, const Path& rule, const Path& library) {
  for (const auto& [path, text] : public_headers()) {
    create_directories((headers / path).parent_path());
    write_file_if_changed(headers / path, text);
  }
  std::vector<std::string> command = compiler();
  std::ranges::move(split_words(kCompilerFlags), std::back_inserter(command));
  command.insert(command.end(), {"-MMD", "-MT", "plugin", "-MF", rule, "-I", headers});
  command.insert(command.end(), {"-x", "c++", source, "-x", "none", library_file(), "-o", library});
#ifdef __POPCNT__
  command.emplace_back("-mpopcnt");
#endif
  note("compiling " + printable(source.string()));
  remove(library);
  ChildProcess process(command, ChildProcess::Errors::WithOutput);
  std::string said;
  while (const auto line = process.read_line(kSecondsToCompile))
    said += '\n' + printable(replace_all(*line, "\t", " "));
  throw_if_cancelled();
  if (!exists(library)) throw InputError(printable(source.string()) + " does not compile:" + said);
  if (!said.empty()) note(said.substr(1));
}

}  // namespace

PluginLibrary compiled_plugin(const Path& source) {
  const Path whole = canonical(source);
  std::uint64_t key = checksum(whole.string() + ORBITAL_VERSION + library_file().string());
  for (const auto& [path, text] : public_headers()) key = checksum(text, key);
  const Path folder = absolute(cache_folder()) / "plugins" / fmt::format("{:016x}", key);
  create_directories(folder);
  const OpenFile turn(folder / ".lock");
  turn.lock(OpenFile::Wait::Yes);

  // The library is named by its content, since a process never reads a loaded path again.
  const Path rule = folder / "inputs.d";
  const Path headers = folder / "include";
  const auto library = [&] {
    const std::uint64_t sum = inputs_checksum(rule, headers);
    return PluginLibrary{folder / fmt::format("{:016x}.so", sum), sum};
  };
  if (PluginLibrary kept = library(); kept.code_checksum != 0 && exists(kept.file)) return kept;
  const std::string before = read_file(whole, kLargestSource);
  compile(whole, headers, rule, folder / "new.so");
  if (!file_holds(whole, before))
    throw InputError(quote(source.string()) + " changed while it was compiled; try again");
  rename(folder / "new.so", library().file);
  return library();
}

}  // namespace orbital
