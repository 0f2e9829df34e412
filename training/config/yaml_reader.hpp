#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <yaml-cpp/yaml.h>

#include "training/config/config.hpp"

namespace orbital {

/// Walks a YAML file that a person typed, and gives every error its file and line. Only the keys
/// that the caller knows are walked, so aliases cannot make it run long or deep.
class YamlReader {
 public:
  using Visit = std::function<void(const std::string& key, const YAML::Node& value)>;

  /// `kind` and `example` say what the file is, such as "a config" and "game: neutron".
  YamlReader(std::string source, std::string kind, std::string example, ConfigCheck check)
      : source_(std::move(source)),
        kind_(std::move(kind)),
        example_(std::move(example)),
        check_(std::move(check)) {}

  /// Calls `read` with the file's map, unless the file is empty.
  void read_document(const std::string& bytes, const std::function<void(const YAML::Node&)>& read);
  /// The keys are trimmed. One that is given twice, in either case, is refused.
  void for_each_entry(const YAML::Node& map, const Visit& visit);
  /// Sets the config keys of a map, and returns the line of each.
  std::map<std::string, int> read_config_keys(const YAML::Node& map, Config& config);

 private:
  void refuse_tabs(const std::string& yaml);
  void read_section(const YAML::Node& section, const std::string& prefix, Config& config,
                    std::map<std::string, int>& lines);
  void expect_new(const std::string& name, std::map<std::string, int>& lines) const;

  std::string source_;
  std::string kind_;
  std::string example_;
  ConfigCheck check_;
  int line_ = 1;
};

/// Works like `YAML::LoadAll`, but never loops for ever on bad text.
std::vector<YAML::Node> yaml_documents(const std::string& yaml);

/// Returns a single value, or a short list's items with one on each line.
std::string yaml_text(const std::string& name, const YAML::Node& node, bool may_be_list,
                      const std::string& range);
std::string yaml_text(const ConfigKey& key, const YAML::Node& node);

}  // namespace orbital
