#include "training/config/config_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/checks/conformance.hpp"
#include "core/registry.hpp"
#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/shipped.hpp"
#include "core/support/text.hpp"
#include "training/config/automatic.hpp"
#include "training/config/yaml_reader.hpp"

namespace orbital {
namespace {

constexpr std::size_t kMostParameters = 100'000'000;

}  // namespace

Config parse_config(const std::string& yaml, const std::string& source, const ConfigCheck& check,
                    Config config) {
  YamlReader reader(source, "a config", "game: neutron", check);
  reader.read_document(yaml, [&](const YAML::Node& map) { reader.read_config_keys(map, config); });
  return config;
}

std::vector<std::string> shipped_config_names() {
  std::vector<std::string> names;
  for (const auto& [path, text] : shipped_files()) {
    if (path.starts_with("configs/")) names.push_back(Path(path).stem().string());
  }
  return names;
}

std::optional<Config> shipped_config(const std::string& name) {
  const auto yaml = shipped_file("configs/" + name + ".yaml");
  return yaml ? std::optional(parse_config(std::string(*yaml), name)) : std::nullopt;
}

Config config_for(const Game& game) {
  Config config = shipped_config(game.info().name).value_or(Config{});
  config.game = game.name();
  return config;
}

Config load_config(const std::string& file_or_name, const ConfigCheck& check, const Path& folder) {
  const Path file = folder / file_or_name;
  if (std::error_code ignored; exists(file, ignored) && !is_directory(file, ignored)) {
    return parse_config(read_text_file(file, kLargestConfig), file, check);
  }
  const std::string name = lower_case(file_or_name);
  if (const std::optional<Config> shipped = shipped_config(name)) return *shipped;
  const std::string base(trim(name.substr(0, name.find(':'))));
  std::vector<std::string> known = shipped_config_names();
  for (const GameInfo& game : registered_games()) {
    if (game.name == base) return config_for(find_game(file_or_name));
    if (std::ranges::count(known, game.name) == 0) known.push_back(game.name);
  }
  throw InputError(fmt::format("{} is neither a file nor a shipped config nor a game; {}",
                               quote(file_or_name), suggestion(name, known)));
}

Override::Override(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("an override is KEY=VALUE, such as selfplay.sims=64, not " +
                     quote(assignment));
  }
  key = assignment.substr(0, equals);
  value = assignment.substr(equals + 1);
}

std::string apply_override(Config& config, const Override& given) {
  const ConfigKey& key = find_config_key(given.key);
  std::string value = given.value;
  try {
    if (value.starts_with('[') && !key.range.ends_with("file")) {
      const std::vector<YAML::Node> lists = yaml_documents(value);
      if (lists.size() != 1) throw InputError(key.name + " has more text after its list");
      value = yaml_text(key, lists[0]);
    }
  } catch (const YAML::Exception& error) {
    throw InputError(key.name + ": not a valid list: " + printable(error.msg));
  }
  key.set(config, value);
  if (key.name == "minutes") config.budget.cpu_minutes = 0;
  if (key.name == "minutes" || key.name == "cpu_minutes") config.budget.generations = 0;
  return key.name;
}

std::set<std::string> apply_overrides(Config& config, std::vector<Override> overrides,
                                      std::optional<std::int64_t> seed) {
  if (seed) overrides.emplace_back("seed", std::to_string(*seed));
  std::set<std::string> keys;
  for (const Override& given : overrides) {
    const std::string key = apply_override(config, given);
    if (!keys.insert(key).second) throw InputError(key + " is given twice");
  }
  if (std::ranges::count_if(keys, is_budget_key) > 1) {
    throw InputError("a run has one budget: give minutes, cpu_minutes or generations");
  }
  return keys;
}

void expect_trainable(const Config& config) {
  if (config.game.empty())
    throw InputError("the config names no game; add a line such as `game: neutron`");
  expect_playable(find_game(config.game));
  const std::size_t parameters =
      residual_network(find_game(config.game), with_choices(config, 1).network).parameter_count();
  if (parameters > kMostParameters) {
    throw InputError(
        fmt::format("network.blocks and network.channels give {} parameters, but the limit is {}",
                    parameters, kMostParameters));
  }
}

std::string config_yaml(const Config& config) {
  std::string yaml;
  std::string open_section;
  for (const ConfigKey& key : config_keys()) {
    const std::vector<std::string> parts = split(key.name, '.');
    if (parts.size() == 2 && std::exchange(open_section, parts[0]) != parts[0]) {
      yaml += parts[0] + ":\n";
    }
    yaml += fmt::format("{}{}: {}\n", parts.size() == 2 ? "  " : "", parts.back(), key.get(config));
  }
  return yaml;
}

std::vector<std::string> config_differences(const Config& a, const Config& b) {
  std::vector<std::string> differences;
  for (const ConfigKey& key : config_keys()) {
    const bool is_open = a.automatic.contains(key.name) || b.automatic.contains(key.name);
    if (!is_budget_key(key.name) && !is_open && key.get(a) != key.get(b)) {
      differences.push_back(fmt::format("{}: {}, not {}", key.name, key.get(a), key.get(b)));
    }
  }
  return differences;
}

}  // namespace orbital
