#include "training/match/players.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "nn/checkpoint.hpp"
#include "search/baselines.hpp"
#include "search/cache.hpp"
#include "search/rollout.hpp"
#include "search/solver/perfect.hpp"
#include "search/solver/solver.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

constexpr std::int64_t kModelSimulations = 200;
constexpr std::int64_t kRolloutSimulations = 1000;
constexpr float kUctExploration = 1.4F;
/// A larger cache gains few hits, and takes time to clear.
constexpr std::size_t kLargestCache = 64 * kMegabyte;

bool is_player_kind(const std::string& text) {
  return std::ranges::count(player_kinds(), lower_case(trim(text.substr(0, text.find(':'))))) > 0;
}

/// A folder counts only if it is a run, and a file that is named like a player only if it is a
/// checkpoint. So one named `random` does not hide that player.
bool is_player_path(const std::string& text) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(text, ignored)) return RunPaths(text).is_run();
  try {
    if (is_player_kind(text)) peek_checkpoint(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::size_t name_length(const std::string& text) {
  for (std::size_t end = text.size(); end != std::string::npos && end > 0;
       end = text.rfind(':', end - 1)) {
    if (is_player_path(text.substr(0, end))) return end;
  }
  return std::min(text.find(':'), text.size());
}

SpecOptions options_of(const std::string& text) {
  const std::size_t length = name_length(text);
  return {"player " + quote(text.substr(0, length)),
          text.substr(std::min(length + 1, text.size()))};
}

SearchOptions read_search_options(SpecOptions& options, bool has_network) {
  SearchOptions search;
  const auto read = [&](const char* key, auto store) {
    if (const auto value = options.take(key)) store(options.label(key), *value);
  };
  using Text = const std::string&;
  read("sims", [&](Text label, Text value) {
    search.simulations = read_integer(label, value, has_network ? 0 : 1, Search::kMostSimulations);
  });
  read("ms", [&](Text label, Text value) {
    search.milliseconds = read_integer(label, value, 1, 86'400'000);
  });
  read("cpuct",
       [&](Text label, Text value) { search.exploration = read_number(label, value, 0, 1000); });
  read("temperature",
       [&](Text label, Text value) { search.temperature = read_number(label, value, 0, 100); });
  read("proofs", [&](Text label, Text value) { search.proofs = read_bool(label, value); });
  if (!has_network) return search;
  read("search", [&](Text label, Text value) {
    search.selection = static_cast<Selection>(read_choice(label, value, {"gumbel", "puct"}));
    if (search.selection == Selection::Gumbel && search.milliseconds && !search.simulations) {
      throw InputError(label + "=gumbel needs a known budget: give sims=, or use search=puct");
    }
  });
  read("backend", [&](Text label, Text value) {
    search.backend = static_cast<BackendKind>(read_choice(label, value, backend_names()));
  });
  if (search.selection == Selection::Gumbel && search.exploration) {
    warn(options.label("cpuct") + " has no effect with search=gumbel");
  }
  if (search.simulations == 0 && (search.milliseconds || search.selection || search.exploration)) {
    warn(options.label("sims") +
         "=0 plays the raw policy, so ms=, search= and cpuct= have no effect");
  }
  return search;
}

PlayerSpec simple_player(PlayerName& name, const PlayerFactory& create) {
  return {.name = name.finish(),
          .make = [create](const Game&, const Resources&) { return create; }};
}

}  // namespace

const std::vector<std::string>& player_kinds() {
  static const std::vector<std::string> kinds{"random",  "greedy", "alphabeta", "mcts",
                                              "perfect", "best",   "ugi"};
  return kinds;
}

PlayerName::PlayerName(const std::string& typed) : text(typed), options(options_of(typed)) {
  const std::string name = typed.substr(0, name_length(typed));
  if (is_player_path(name)) {
    path = name;
  } else {
    kind = lower_case(trim(name));
  }
}

std::string PlayerName::finish() {
  std::string name = options.take("name").value_or(text);
  options.finish();
  if (name.empty()) throw InputError(options.label("name") + " must not be empty");
  return name;
}

std::optional<PlayerSpec> baseline_player(PlayerName& name) {
  if (name.kind == "random") return simple_player(name, make_random_player);
  if (name.kind == "greedy") return simple_player(name, make_greedy_player);
  if (name.kind == "alphabeta") {
    const auto depth = static_cast<int>(
        read_integer(name.options.label("depth"), name.options.take("depth").value_or("4"), 1, 64));
    std::optional<double> seconds;
    if (const auto time = name.options.take("ms")) {
      seconds =
          static_cast<double>(read_integer(name.options.label("ms"), *time, 1, 86'400'000)) / 1000;
    }
    return simple_player(name, [=] { return make_alphabeta_player(depth, seconds); });
  }
  if (name.kind != "mcts") return std::nullopt;
  SearchOptions search = read_search_options(name.options, false);
  search.selection = Selection::Uct;
  search.exploration = search.exploration.value_or(kUctExploration);
  return PlayerSpec{name.finish(), search};
}

PlayerSpec parse_baseline(const std::string& text) {
  PlayerName name(text);
  if (std::optional<PlayerSpec> spec = baseline_player(name)) return *spec;
  throw InputError("a baseline is random, greedy, alphabeta or mcts, not " + quote(text));
}

PlayerSpec perfect_player(PlayerName& name) {
  const auto make = [](const Game& game, const Resources& resources) -> PlayerFactory {
    make_solver(game, kMegabyte);  // A missing solver or table is refused before any game starts.
    return [&game, bytes = resources.memory_each()] { return make_perfect_player(game, bytes); };
  };
  return {.name = name.finish(), .make = make, .is_perfect = true};
}

PlayerSpec read_model_options(PlayerName& name) {
  const SearchOptions search = read_search_options(name.options, true);
  return {name.finish(), search};
}

PlayerSpec model_player(const Path& path, PlayerName& name) {
  PlayerSpec spec = read_model_options(name);
  spec.model_file = is_directory(path) ? RunPaths(path).best() : path;
  if (!exists(spec.model_file)) {
    throw InputError("the run in " + quote(path.string()) +
                     " has no checkpoint yet; train it first");
  }
  spec.model = std::make_shared<Model>(load_checkpoint(spec.model_file));
  return spec;
}

std::size_t cache_bytes(const Resources& resources) {
  return std::min(resources.memory_bytes / 4, kLargestCache);
}

SearchSetup search_setup(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  const SearchOptions& options = spec.search.value();
  SearchSetup setup{make_rollout_evaluator};
  const std::size_t cache = spec.model ? cache_bytes(resources) : 0;
  if (spec.model) {
    expect_fits(*spec.model, game);
    setup.evaluators = with_cache(
        network_evaluators(make_backends(*spec.model, options.backend, resources.device)), cache);
  }
  setup.tree_bytes = (resources.memory_bytes - cache) / resources.copies;
  setup.settings.selection = options.selection.value_or(Selection::Puct);
  setup.settings.exploration = options.exploration.value_or(setup.settings.exploration);
  setup.settings.proofs = options.proofs;
  setup.temperature = options.temperature.value_or(0);
  if (options.milliseconds) {
    setup.limits.seconds = static_cast<double>(*options.milliseconds) / 1000;
  } else {
    setup.limits.simulations = spec.model ? kModelSimulations : kRolloutSimulations;
  }
  setup.limits.simulations = options.simulations.value_or(setup.limits.simulations);
  return setup;
}

PlayerFactory player_factory(const PlayerSpec& spec, const Game& game, const Resources& resources) {
  if (!spec.search) return spec.make(game, resources);
  return
      [setup = search_setup(spec, game, resources)] { return std::make_unique<Searcher>(setup); };
}

}  // namespace orbital
