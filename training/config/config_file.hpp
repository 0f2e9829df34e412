#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/support/files.hpp"
#include "training/config/config.hpp"

namespace orbital {

inline constexpr std::size_t kLargestConfig = kMegabyte;

/// Reads YAML. `source` names it in errors, which also give the line and the key. Keys that it
/// lacks keep their values in `config`.
Config parse_config(const std::string& yaml, const std::string& source,
                    const ConfigCheck& check = {}, Config config = {});

/// Loads a YAML file relative to `folder`, or else a shipped config or a game by its name.
Config load_config(const std::string& file_or_name, const ConfigCheck& check = {},
                   const Path& folder = {});
std::optional<Config> shipped_config(const std::string& name);
std::vector<std::string> shipped_config_names();
/// Returns the game's shipped config, or else the defaults.
Config config_for(const Game& game);

struct Override {
  std::string key;
  std::string value;

  Override(std::string name, std::string text) : key(std::move(name)), value(std::move(text)) {}
  /// Reads `KEY=VALUE`.
  Override(const std::string& assignment);
  Override(const char* assignment) : Override(std::string(assignment)) {}
};

/// Returns the key's name as Orbital spells it.
std::string apply_override(Config& config, const Override& given);
/// Returns the names of the keys, with `seed` as one more. A key or a budget may be given only
/// once.
std::set<std::string> apply_overrides(Config& config, std::vector<Override> overrides,
                                      std::optional<std::int64_t> seed = std::nullopt);

/// Throws an InputError if the config names no game, or asks for a network too large to train.
void expect_trainable(const Config& config);

/// Writes every key with its value.
std::string config_yaml(const Config& config);

/// Returns "key: a's value, not b's" for each key that differs, apart from the budget and `auto`.
std::vector<std::string> config_differences(const Config& a, const Config& b);

}  // namespace orbital
