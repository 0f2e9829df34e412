#include <limits>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "core/support/text.hpp"
#include "training/config/config.hpp"

namespace orbital {
namespace {

/// A function that reaches one member of a config, const or not.
#define FIELD(member) ([](auto& config) -> auto& { return config.member; })

template <class Field>
ConfigKey integer(const char* name, Field field, std::int64_t low, std::int64_t high,
                  const char* help) {
  return {name, help, fmt::format("{} to {}", low, high),
          [=](Config& config, const std::string& text) {
            field(config) = read_integer(name, text, low, high);
          },
          [=](const Config& config) { return std::to_string(field(config)); }};
}

template <class Field>
ConfigKey number(const char* name, Field field, double low, double high, const char* help) {
  return {name, help, fmt::format("{} to {}", low, high),
          [=](Config& config, const std::string& text) {
            field(config) = read_number(name, text, low, high);
          },
          [=](const Config& config) { return fmt::format("{}", field(config)); }};
}

/// `names` are in the order of the field's enumeration.
template <class Field>
ConfigKey choice(const char* name, Field field, const std::vector<std::string>& names,
                 const char* help) {
  return {name, help, join(names, ", "),
          [=](Config& config, const std::string& text) {
            using Enumeration = std::remove_reference_t<decltype(field(config))>;
            field(config) = static_cast<Enumeration>(read_choice(name, text, names));
          },
          [=](const Config& config) { return names[static_cast<int>(field(config))]; }};
}

template <class Field>
ConfigKey word_or_file(const char* name, Field field, const char* words, const char* help) {
  return {name, help, std::string(words) + ", or a file",
          [=](Config& config, const std::string& text) { field(config) = trim(text); },
          [=](const Config& config) { return json_line(field(config)); }};
}

ConfigKey game_key() {
  return {"game", "The game, with its options. This is the only key without a default.", "a game",
          [](Config& config, const std::string& text) { config.game = find_game(text).name(); },
          [](const Config& config) { return json_line(config.game); }};
}

ConfigKey backend_key() {
  std::vector<std::string> choices = backend_names();
  choices.insert(choices.begin(), "auto");
  return {"selfplay.backend",
          "The back end that runs the network. `auto` is int8 on a CPU and torch on a GPU.",
          join(choices, ", "),
          [=](Config& config, const std::string& text) {
            const int index = read_choice("selfplay.backend", text, choices);
            config.selfplay.backend =
                index == 0 ? std::nullopt : std::optional(static_cast<BackendKind>(index - 1));
          },
          [=](const Config& config) {
            return choices[config.selfplay.backend ? static_cast<int>(*config.selfplay.backend) + 1
                                                   : 0];
          }};
}

ConfigKey baselines_key() {
  return {
      "evaluation.baselines", "The fixed players that each evaluation meets. The first is rated 0.",
      "a list of players",
      [](Config& config, const std::string& text) {
        // A list has an item on each line, and these may hold spaces.
        config.evaluation.baselines = text.ends_with('\n') ? split(text, '\n') : split_words(text);
        std::erase(config.evaluation.baselines, "");
        expect_short_list("evaluation.baselines", config.evaluation.baselines.size());
      },
      [](const Config& config) { return json_line(config.evaluation.baselines); }};
}

ConfigKey or_auto(const ConfigKey& key) {
  return {key.name, key.help, "auto, or " + key.range,
          [key](Config& config, const std::string& text) {
            if (lower_case(trim(text)) == "auto") {
              config.automatic.insert(key.name);
            } else {
              key.set(config, text);
              config.automatic.erase(key.name);
            }
          },
          [key](const Config& config) {
            return config.automatic.contains(key.name) ? "auto" : key.get(config);
          }};
}

std::vector<ConfigKey> make_keys() {
  return {
      integer("version", FIELD(version), 1, 1, "The version of this format."),
      game_key(),
      integer("seed", FIELD(seed), 0, std::numeric_limits<std::int64_t>::max(),
              "Every random draw derives from this seed."),
      number("minutes", FIELD(budget.minutes), 0.01, 1e6, "The wall-clock time for the whole run."),
      number("cpu_minutes", FIELD(budget.cpu_minutes), 0, 1e6,
             "The CPU time of all threads on rank 0. If above 0, it replaces `minutes`."),
      integer("generations", FIELD(budget.generations), 0, 1'000'000,
              "The number of generations. If above 0, it replaces both budgets of time."),
      choice("network.kind", FIELD(network.kind), network_kind_names(),
             "A block has two 3x3 convolutions (conv), two dense layers (dense), a 3x3 and a "
             "1x1 convolution (light), or a 3x3 filter for each channel and a 1x1 (depthwise)."),
      integer("network.blocks", FIELD(network.blocks), 0, 40,
              "The number of residual blocks, each of two layers."),
      integer("network.channels", FIELD(network.channels), 1, 4096,
              "The width of a layer. Multiples of 16 waste no work in int8."),
      integer("network.pooling", FIELD(network.pooling), 0, 40,
              "With N above 0, every Nth block of convolutions also sees the board's mean."),
      choice("network.activation", FIELD(network.activation), activation_names(),
             "A block's first layer ends in a ReLU, or in the square of a ReLU clipped at 2."),
      integer(
          "network.patterns", FIELD(network.patterns), 0, 8,
          "With N above 0, the first layer also looks up local patterns of the first N planes."),
      choice("network.symmetric", FIELD(network.ties_symmetries), {"false", "true"},
             "A dense network shares its weights between the game's symmetries."),
      number("network.growth", FIELD(growth), 0, 0.9,
             "If above 0, the network has half its blocks, or the size of `--init`, for this share "
             "of the run."),
      integer("selfplay.games", FIELD(selfplay.games), 1, 1'000'000,
              "The number of games in a generation. A time budget may allow fewer."),
      integer("selfplay.sims", FIELD(selfplay.sims), 1, 100'000,
              "The number of simulations for each step of self-play."),
      integer("selfplay.considered", FIELD(selfplay.considered), 2, 512,
              "The number of candidate steps that Gumbel search starts with at the root."),
      number("selfplay.value_scale", FIELD(selfplay.value_scale), 0.001, 10,
             "How far searched values outweigh the prior. This is Gumbel search's c_scale."),
      integer("selfplay.opening_steps", FIELD(selfplay.opening_steps), 0, 1000,
              "A game starts with up to this many random steps, which are not learned from."),
      integer("selfplay.opening_redraws", FIELD(selfplay.opening_redraws), 0, 1000,
              "An opening that the network finds decided is redrawn up to this many times."),
      number("selfplay.explore", FIELD(selfplay.explore), 0, 1,
             "The probability that a random step replaces the search's choice."),
      number("selfplay.restarts", FIELD(selfplay.restarts), 0, 0.9,
             "The probability that a game or a restart is played again from near a position that "
             "the network misjudged."),
      number("selfplay.decided_share", FIELD(selfplay.decided_share), 0, 1,
             "The share of a decided game's steps that are learned from. The others get a quarter "
             "of the search."),
      backend_key(),
      integer("replay.window", FIELD(replay_window), 1, 100'000'000,
              "The number of recent positions to learn from, once the window has grown."),
      integer("learner.batch_size", FIELD(learner.batch_size), 1, 65'536,
              "The number of positions in each update."),
      number("learner.learning_rate", FIELD(learner.learning_rate), 1e-7, 1,
             "The peak learning rate. The rate warms up, holds, and then falls to near 0."),
      number("learner.weight_decay", FIELD(learner.weight_decay), 0, 1,
             "Each update shrinks the weights by this number times the learning rate."),
      number("learner.reuse", FIELD(learner.reuse), 0.01, 100,
             "The number of positions that are learned from for each one that is played."),
      number("learner.value_weight", FIELD(learner.value_weight), 0, 100,
             "The weight of the value loss. The policy loss has the weight 1."),
      number("learner.margin_weight", FIELD(learner.margin_weight), 0, 100,
             "The weight of the margin loss, in a game that has a margin."),
      number("learner.cell_weight", FIELD(learner.cell_weight), 0, 100,
             "The weight of the cell loss, in a game that has cell targets."),
      number("learner.lambda", FIELD(learner.lambda), 0, 1,
             "The value target is the search's value at 0, and the game's result at 1."),
      choice("learner.precision", FIELD(learner.precision), {"auto", "float32", "bfloat16"},
             "The precision of matrix products. `auto` is float32 unless bfloat16 is likely to be "
             "faster."),
      number("evaluation.share", FIELD(evaluation.share), 0, 0.5,
             "The share of the work for evaluation. The first and last generations are always "
             "evaluated."),
      integer("evaluation.every", FIELD(evaluation.every), 0, 1000,
              "With N above 0, the run is evaluated at N even points of its budget, with all the "
              "games asked for, in time that comes on top."),
      integer("evaluation.games", FIELD(evaluation.games), 2, 100'000,
              "The number of games against the best checkpoint, and against the half-way one. "
              "`selfplay.games` caps it."),
      integer("evaluation.sims", FIELD(evaluation.sims), 0, 100'000,
              "The number of simulations for each step of an evaluation's games."),
      baselines_key(),
      integer("evaluation.baseline_games", FIELD(evaluation.baseline_games), 2, 100'000,
              "The number of games against each baseline."),
      word_or_file("evaluation.openings", FIELD(evaluation.openings), "doubt, random",
                   "The openings from which an evaluation's games start."),
      word_or_file("evaluation.suite", FIELD(evaluation.suite), "shipped, none",
                   "The solved positions on which each evaluation reports an error rate."),
      choice("checkpoints.keep", FIELD(kept_checkpoints), {"some", "all"},
             "`some` keeps the evaluated checkpoints, the last ten and a few more."),
  };
}

}  // namespace

void expect_short_list(const std::string& key, std::size_t items) {
  constexpr std::size_t kLongestList = 64;
  if (items > kLongestList)
    throw InputError(fmt::format("{} has {} items, but the limit is {}", key, items, kLongestList));
}

std::string ConfigKey::fallback() const {
  static const Config defaults;
  return get(defaults);
}

const std::set<std::string>& automatic_keys() {
  static const std::set<std::string> keys{
      "network.kind",           "network.blocks",        "network.channels",
      "network.pooling",        "network.activation",    "selfplay.restarts",
      "selfplay.games",         "selfplay.sims",         "selfplay.value_scale",
      "selfplay.opening_steps", "selfplay.explore",      "replay.window",
      "learner.batch_size",     "learner.learning_rate", "learner.weight_decay",
      "learner.reuse",          "learner.lambda",        "selfplay.considered",
      "selfplay.decided_share", "evaluation.share",      "network.patterns",
      "network.symmetric",      "learner.value_weight"};
  return keys;
}

const std::vector<ConfigKey>& config_keys() {
  static const std::vector<ConfigKey> keys = [] {
    std::vector<ConfigKey> made = make_keys();
    for (ConfigKey& key : made) {
      if (automatic_keys().contains(key.name)) key = or_auto(key);
    }
    return made;
  }();
  return keys;
}

const ConfigKey& find_config_key(std::string_view name) {
  const std::string wanted = lower_case(trim(name));
  std::vector<std::string> names;
  for (const ConfigKey& key : config_keys()) {
    if (key.name == wanted) return key;
    names.push_back(key.name);
  }
  // A key in the wrong section, or without one, is as likely as a misspelt one.
  const std::string last_part = "." + wanted.substr(wanted.rfind('.') + 1);
  const auto moved = std::ranges::find_if(
      names, [&](const std::string& known) { return ("." + known).ends_with(last_part); });
  const std::string hint = suggestion(moved == names.end() ? wanted : *moved, names);
  throw InputError("unknown key " + quote(name) + "; " +
                   (hint.ends_with('?') ? hint : "`orbital train --help` lists the keys"));
}

}  // namespace orbital
