#include "training/config_file.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/registry.hpp"
#include "core/text.hpp"
#include "training/shipped.hpp"

namespace orbital {
namespace {

constexpr std::size_t kLargestConfig = kMegabyte;
constexpr std::size_t kLongestList = 64;
constexpr std::size_t kMostParameters = 100'000'000;

bool is_section(const std::string& name) {
  return std::ranges::any_of(
      config_keys(), [&](const ConfigKey& key) { return key.name.starts_with(name + "."); });
}

/// A list becomes its items with spaces between them.
std::string value_text(const ConfigKey& key, const YAML::Node& node) {
  if (node.IsScalar()) return node.Scalar();
  const auto is_scalar = [](const YAML::Node& item) { return item.IsScalar(); };
  const bool takes_list = key.get(Config{}).starts_with('[');
  if (!takes_list || !node.IsSequence() || node.size() > kLongestList ||
      !std::all_of(node.begin(), node.end(), is_scalar)) {
    throw InputError(fmt::format("{} needs {}: {}", key.name,
                                 takes_list ? "a short list" : "one value", key.range));
  }
  std::string text;
  for (const YAML::Node& item : node) text += item.Scalar() + " ";
  return text;
}

/// Walks only keys that the table knows, so aliases cannot make it run long or deep.
class ConfigReader {
 public:
  explicit ConfigReader(std::string source) : source_(std::move(source)) {}

  Config read(const std::string& yaml) {
    try {
      read_document(yaml);
    } catch (const YAML::Exception& error) {
      line_ = error.mark.line + 1;
      fail("not valid YAML: " + printable(error.msg));
    } catch (const InputError& error) {
      fail(error.what());
    }
    return config_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(fmt::format("{}, line {}: {}", printable(source_), line_, cause));
  }

  void refuse_tabs(const std::string& yaml) {
    const std::vector<std::string> lines = split(yaml, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::size_t text = lines[i].find_first_not_of(" \t\r");
      if (text != std::string::npos && lines[i][text] != '#' && lines[i].find('\t') < text) {
        line_ = static_cast<int>(i) + 1;
        throw InputError("a tab indents " + quote(trim(lines[i])) + "; YAML needs spaces");
      }
    }
  }

  void read_document(const std::string& yaml) {
    refuse_tabs(yaml);
    bool has_document = false;
    for (const YAML::Node& document : YAML::LoadAll(yaml)) {
      if (document.IsNull()) continue;
      line_ = document.Mark().line + 1;
      if (std::exchange(has_document, true)) throw InputError("a config is one YAML document");
      if (!document.IsMap())
        throw InputError("a config is `key: value` lines, such as `game: neutron`");
      read_section(document, "");
    }
  }

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& entry : section) {
      line_ = entry.first.Mark().line + 1;
      const std::string name = prefix + lower_case(trim(entry.first.Scalar()));
      if (const auto [first, is_new] = first_lines_.emplace(name, line_); !is_new) {
        throw InputError(fmt::format("{} is given twice: first on line {}", name, first->second));
      }
      if (!is_section(name)) {
        const ConfigKey& key = find_config_key(name);
        key.set(config_, value_text(key, entry.second));
      } else if (entry.second.IsMap()) {
        read_section(entry.second, name + ".");
      } else if (!entry.second.IsNull()) {
        throw InputError(name + " is a section: put its keys on indented lines below it");
      }
    }
  }

  std::string source_;
  Config config_;
  std::map<std::string, int> first_lines_;
  int line_ = 1;
};

}  // namespace

Config parse_config(const std::string& yaml, const std::string& source) {
  return ConfigReader(source).read(decode_text(yaml));
}

std::vector<std::string> shipped_config_names() {
  std::vector<std::string> names;
  for (const auto& [path, text] : shipped_files()) {
    if (path.starts_with("configs/")) names.push_back(Path(path).stem().string());
  }
  return names;
}

Config load_config(const std::string& file_or_name) {
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(file_or_name, ignored) &&
                       !std::filesystem::is_directory(file_or_name, ignored);
  if (is_file) return parse_config(read_file(file_or_name, kLargestConfig), file_or_name);
  const std::string name = lower_case(file_or_name);
  if (const auto shipped = shipped_file("configs/" + name + ".yaml")) {
    return parse_config(std::string(*shipped), name);
  }
  throw InputError(fmt::format("{} is neither a file nor a shipped config; {}", quote(file_or_name),
                               suggestion(name, shipped_config_names())));
}

std::string apply_override(Config& config, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError("an override is KEY=VALUE, such as selfplay.sims=64, not " +
                     quote(assignment));
  }
  const ConfigKey& key = find_config_key(assignment.substr(0, equals));
  std::string value = assignment.substr(equals + 1);
  try {
    if (value.starts_with('[')) value = value_text(key, YAML::Load(value));
  } catch (const YAML::Exception& error) {
    throw InputError(key.name + ": not a valid list: " + printable(error.msg));
  }
  key.set(config, value);
  if (key.name == "minutes") config.generations = 0;
  return key.name;
}

void expect_trainable(const Config& config) {
  if (config.game.empty())
    throw InputError("the config names no game; add a line such as `game: neutron`");
  const std::size_t parameters =
      residual_network(find_game(config.game).layout(), config.network).parameter_count();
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
    if (key.name != "minutes" && key.name != "generations" && key.get(a) != key.get(b)) {
      differences.push_back(fmt::format("{}: {}, not {}", key.name, key.get(a), key.get(b)));
    }
  }
  return differences;
}

}  // namespace orbital
