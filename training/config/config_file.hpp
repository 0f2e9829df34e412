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

/// A YAML file, seen from `folder`; or else a shipped config or a game by its name.
Config load_config(const std::string& file_or_name, const ConfigCheck& check = {},
                   const Path& folder = {});
std::optional<Config> shipped_config(const std::string& name);
std::vector<std::string> shipped_config_names();
/// The game's shipped config, or else the defaults.
Config config_for(const Game& game);

/// Applies `KEY=VALUE`, and returns the key's name.
std::string apply_override(Config& config, const std::string& assignment);
/// The same for a command line, on which a key or a budget may stand only once.
std::set<std::string> apply_overrides(Config& config, const std::vector<std::string>& assignments);

/// Throws an InputError if the config names no game, or asks for a network too large to train.
void expect_trainable(const Config& config);

/// Every key with its value.
std::string config_yaml(const Config& config);

/// "key: a's value, not b's" for each key that differs, the budget and `auto` aside.
std::vector<std::string> config_differences(const Config& a, const Config& b);

}  // namespace orbital
