#include "training/config/yaml_reader.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>

#include "core/support/character_sets.hpp"
#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// Reads a text without building anything. At a stray `,` yaml-cpp stands still and reports empty
/// documents for ever, so `LoadAll` is safe only after this.
class ProgressCheck final : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "stray text, such as a comma, outside any list or map");
    }
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { count(mark); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { count(mark); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {
    count(mark);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
    descend(mark);
  }
  void OnSequenceEnd() override { --depth_; }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    descend(mark);
  }
  void OnMapEnd() override { --depth_; }

 private:
  static constexpr int kMostValues = 20'000;
  static constexpr int kDeepest = 32;

  void count(const YAML::Mark& mark) {
    if (++values_ > kMostValues)
      throw YAML::ParserException(mark, fmt::format("more than {} values", kMostValues));
  }

  void descend(const YAML::Mark& mark) {
    count(mark);
    if (++depth_ > kDeepest) {
      throw YAML::ParserException(
          mark, fmt::format("lists and maps are nested deeper than the limit of {}", kDeepest));
    }
  }

  int depth_ = 0;
  int last_start_ = -1;
  int values_ = 0;
};

bool is_section(const std::string& name) {
  return std::ranges::any_of(
      config_keys(), [&](const ConfigKey& key) { return key.name.starts_with(name + "."); });
}

}  // namespace

std::vector<YAML::Node> yaml_documents(const std::string& yaml) {
  std::istringstream stream(yaml);
  YAML::Parser parser(stream);
  for (ProgressCheck check; parser.HandleNextDocument(check);) {
  }
  return YAML::LoadAll(yaml);
}

std::string yaml_text(const std::string& name, const YAML::Node& node, bool may_be_list,
                      const std::string& range) {
  if (node.IsScalar()) return node.Scalar();
  const auto is_scalar = [](const YAML::Node& item) { return item.IsScalar(); };
  if (!may_be_list || !node.IsSequence() || !std::all_of(node.begin(), node.end(), is_scalar)) {
    throw InputError(
        fmt::format("{} needs {}: {}", name, may_be_list ? "a short list" : "one value", range));
  }
  expect_short_list(name, node.size());
  std::string text;
  for (const YAML::Node& item : node) text += item.Scalar() + "\n";
  return text;
}

std::string yaml_text(const ConfigKey& key, const YAML::Node& node) {
  return yaml_text(key.name, node, key.fallback().starts_with('['), key.range);
}

void YamlReader::read_document(const std::string& bytes,
                               const std::function<void(const YAML::Node&)>& read) {
  const auto located = [this](const std::string& cause) {
    return InputError(fmt::format("{}, line {}: {}", printable(source_), line_, cause));
  };
  try {
    std::string yaml = replace_all(decode_text(bytes), kNoBreakSpace, " ");
    yaml = replace_all(replace_all(yaml, "\r\n", "\n"), "\r", "\n");
    refuse_tabs(yaml);
    bool has_document = false;
    for (const YAML::Node& document : yaml_documents(yaml)) {
      if (document.IsNull()) continue;
      line_ = document.Mark().line + 1;
      if (std::exchange(has_document, true)) throw InputError(kind_ + " is one YAML document");
      if (!document.IsMap()) {
        throw InputError(fmt::format("{} is `key: value` lines, such as `{}`", kind_, example_));
      }
      read(document);
    }
  } catch (const YAML::Exception& error) {
    line_ = error.mark.line + 1;
    throw located("not valid YAML: " + printable(error.msg));
  } catch (const InputError& error) {
    throw located(error.what());
  }
}

void YamlReader::refuse_tabs(const std::string& yaml) {
  const std::vector<std::string> lines = split(yaml, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t text = lines[i].find_first_not_of(" \t\r");
    if (text != std::string::npos && lines[i][text] != '#' && lines[i].find('\t') < text) {
      line_ = static_cast<int>(i) + 1;
      throw InputError("a tab indents " + quote(trim(lines[i])) + "; YAML needs spaces");
    }
  }
}

void YamlReader::expect_new(const std::string& name, std::map<std::string, int>& lines) const {
  if (const auto [first, is_new] = lines.emplace(lower_case(name), line_); !is_new) {
    throw InputError(
        fmt::format("{} is given twice: first on line {}", printable(name), first->second));
  }
}

void YamlReader::for_each_entry(const YAML::Node& map, const Visit& visit) {
  std::map<std::string, int> lines;
  for (const auto& entry : map) {
    line_ = entry.first.Mark().line + 1;
    const std::string key(trim(entry.first.Scalar()));
    expect_new(key, lines);
    visit(key, entry.second);
  }
}

std::map<std::string, int> YamlReader::read_config_keys(const YAML::Node& map, Config& config) {
  std::map<std::string, int> lines;
  read_section(map, "", config, lines);
  return lines;
}

// A key may be written whole or under its section, so `lines` spans all sections.
void YamlReader::read_section(const YAML::Node& section, const std::string& prefix, Config& config,
                              std::map<std::string, int>& lines) {
  for (const auto& entry : section) {
    line_ = entry.first.Mark().line + 1;
    const std::string name = prefix + lower_case(trim(entry.first.Scalar()));
    expect_new(name, lines);
    if (!is_section(name)) {
      const ConfigKey& key = find_config_key(name);
      key.set(config, yaml_text(key, entry.second));
      if (check_) check_(config);
    } else if (entry.second.IsMap()) {
      read_section(entry.second, name + ".", config, lines);
    } else if (!entry.second.IsNull()) {
      throw InputError(name + " is a section: put its keys on indented lines below it");
    }
  }
}

}  // namespace orbital
