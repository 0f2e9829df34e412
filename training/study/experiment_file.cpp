#include "training/study/experiment_file.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "training/config/config_file.hpp"
#include "training/config/yaml_reader.hpp"
#include "training/loop/trainer.hpp"
#include "training/players/player_name.hpp"

namespace orbital {
namespace {

constexpr std::size_t kMostVariants = 64;
constexpr std::size_t kLongestName = 100;
constexpr int kCurvePoints = 10;

std::vector<std::int64_t> read_seeds(const std::string& text) {
  std::vector<std::int64_t> seeds;
  for (const std::string& word : split_words(text)) {
    const std::int64_t seed =
        read_integer("each of seeds", word, 0, std::numeric_limits<std::int64_t>::max());
    if (std::ranges::count(seeds, seed) > 0) throw InputError("seeds holds " + word + " twice");
    seeds.push_back(seed);
  }
  if (seeds.empty()) throw InputError("seeds needs at least one, such as [1, 2, 3]");
  return seeds;
}

void expect_folder_name(const std::string& name) {
  if (name == "results.csv" || name == "curves.csv" || name == "curves.svg" ||
      name == "report.html")
    throw InputError("the variant " + quote(name) +
                     " has the name of one of the experiment's files");
  if (name.empty() || name.size() > kLongestName || name.starts_with('.') ||
      name.find('/') != std::string::npos || printable(name) != name) {
    throw InputError(fmt::format(
        "the variant {} names a folder, so it needs 1 to {} characters, no slash and no first dot",
        quote(name), kLongestName));
  }
}

class ExperimentReader {
 public:
  explicit ExperimentReader(const std::string& file)
      : file_(file), yaml_(file, "an experiment", "config: neutron", expect_known_players) {}

  Experiment read(const std::string& bytes, const std::vector<GivenVariant>& given) {
    experiment_.name = file_.stem();
    yaml_.read_document(bytes, [this](const YAML::Node& document) {
      // The config is read first, since the variants, the openings and the suite depend on it.
      for (const bool is_first_pass : {true, false}) {
        yaml_.for_each_entry(document, [&](const std::string& key, const YAML::Node& value) {
          const std::string name = lower_case(key);
          if ((name != "variants" && name != "suite" && name != "openings") == is_first_pass)
            read_key(name, value);
        });
      }
    });
    for (const GivenVariant& variant : given) add_given(variant);
    if (experiment_.variants.empty()) {
      throw InputError(quote(file_.string()) +
                       " names no variants; see `orbital experiment --help`");
    }
    if (!experiment_.suite) experiment_.suite = shipped_suite(find_game(base().game));
    return std::move(experiment_);
  }

 private:
  void read_key(const std::string& key, const YAML::Node& value) {
    const auto text = [&](const char* range) {
      return yaml_text(key, value, key == "seeds", range);
    };
    if (key == "version") {
      read_integer(key, text("1"), 1, 1);
    } else if (key == "config") {
      config_ =
          load_config(text("a config's file or name"), expect_known_players, file_.parent_path());
    } else if (is_budget_key(key)) {
      if (budget_) throw InputError("give only one of minutes, cpu_minutes and generations");
      budget_ = key + "=" + text("the budget of each run");
      Config trial;
      apply_override(trial, *budget_);
      if (trial.budget.limit().first != key) throw InputError(key + " must be above 0");
    } else if (key == "openings") {
      read_openings(text("doubt, random or a file"));
    } else if (key == "reference") {
      read_reference(text("a player, such as mcts:sims=1000"));
    } else if (key == "points") {
      points_ = read_integer(key, text("1 to 1000"), 1, 1000);
    } else if (key == "seeds") {
      experiment_.seeds = read_seeds(text("such as [1, 2, 3]"));
    } else if (key == "player") {
      experiment_.player = text("such as sims=100");
      check_player_name("best:" + experiment_.player);
    } else if (key == "games") {
      experiment_.games = read_integer(key, text("2 to 1000000"), 2, 1'000'000);
    } else if (key == "suite") {
      experiment_.suite =
          read_suite_of(find_game(base().game), file_.parent_path() / text("a suite's file"));
    } else if (key == "variants") {
      read_variants(value);
    } else {
      throw InputError("unknown key " + quote(key) + "; " +
                       suggestion(key, {"version", "config", "minutes", "cpu_minutes",
                                        "generations", "seeds", "player", "games", "openings",
                                        "suite", "reference", "points", "variants"}));
    }
  }

  void read_openings(const std::string& name) {
    const Path beside = file_.parent_path() / name;
    experiment_.openings = exists(beside) ? beside.string() : name;
    experiment_.opening_kind = opening_source(experiment_.openings, find_game(base().game)).kind;
  }

  void read_reference(const std::string& player) {
    const std::string beside = file_.parent_path() / player;
    experiment_.reference = PlayerName(beside).path.empty() ? player : beside;
    check_player_name(*experiment_.reference);
  }

  Config base() const {
    if (!config_) throw InputError("the experiment names no config; add `config: neutron`");
    Config config = *config_;
    if (budget_) apply_override(config, *budget_);
    if (points_ && !experiment_.reference)
      throw InputError("points needs a reference to rate against");
    if (experiment_.reference && (points_ || config.evaluation.every == 0))
      config.evaluation.every = points_.value_or(kCurvePoints);
    expect_trainable(config);
    return config;
  }

  void read_variants(const YAML::Node& variants) {
    if (!variants.IsMap() || variants.size() > kMostVariants) {
      throw InputError(fmt::format("variants needs up to {} lines of `NAME: {{KEY: VALUE, ...}}`",
                                   kMostVariants));
    }
    yaml_.for_each_entry(variants, [this](const std::string& name, const YAML::Node& keys) {
      expect_folder_name(name);
      if (!keys.IsMap() && !keys.IsNull()) {
        throw InputError("the variant " + quote(name) + " needs keys, such as {selfplay.sims: 64}");
      }
      Config config = base();
      for (const auto& [key, line] : yaml_.read_config_keys(keys, config)) take_key(name, key);
      expect_trainable(config);
      experiment_.variants.push_back({name, std::move(config)});
    });
  }

  void add_given(const GivenVariant& given) {
    expect_folder_name(given.name);
    std::vector<Variant>& variants = experiment_.variants;
    auto variant = std::ranges::find(variants, given.name, &Variant::name);
    if (variant == variants.end()) variant = variants.insert(variant, {given.name, base()});
    for (const std::string& key : apply_overrides(variant->config, given.overrides))
      take_key(given.name, key);
    expect_trainable(variant->config);
    variant->learner = given.learner;
    if (given.learner) expect_keys_apply(*given.learner, keys_[given.name], false);
  }

  void take_key(const std::string& variant, const std::string& key) {
    if (key == "game" || key == "seed" || is_budget_key(key) ||
        (key == "evaluation.every" && experiment_.reference)) {
      throw InputError(fmt::format("the variant {} sets {}, which all variants must share",
                                   quote(variant), key));
    }
    keys_[variant].insert(key);
  }

  Path file_;
  YamlReader yaml_;
  std::optional<Config> config_;
  /// The budget is kept in the form of an override.
  std::optional<std::string> budget_;
  std::optional<int> points_;
  /// Holds the keys that each variant sets.
  std::map<std::string, std::set<std::string>> keys_;
  Experiment experiment_;
};

}  // namespace

Experiment parse_experiment(const std::string& yaml, const std::string& file,
                            const std::vector<GivenVariant>& given) {
  return ExperimentReader(file).read(yaml, given);
}

Experiment load_experiment(const std::string& file, const std::vector<GivenVariant>& given) {
  return parse_experiment(read_text_file(file, kLargestConfig), file, given);
}

}  // namespace orbital
