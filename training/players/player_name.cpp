#include "training/players/player_name.hpp"

#include <algorithm>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "search/players/baselines.hpp"
#include "training/players/engine_process.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

bool is_player_kind(const std::string& text) {
  return std::ranges::count(player_kinds(), lower_case(trim(text.substr(0, text.find(':'))))) > 0;
}

/// A folder counts only if it is a run, and a file that is named like a player only if it is a
/// checkpoint, so a stray file named `random` does not hide that player.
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
  SearchOptions search{
      .simulations = options.integer("sims", has_network ? 0 : 1, Search::kMostSimulations),
      .milliseconds = options.integer("ms", 1, kMostMilliseconds),
      .exploration = options.number("cpuct", 0, 1000),
      .temperature = options.number("temperature", 0, 100),
      .proofs = read_bool(options.label("proofs"), options.take("proofs").value_or("true")),
      .resign_below = options.number("resign", 0, 1)};
  if (!has_network) return search;
  if (const auto name = options.take("search"))
    search.selection = Selection{read_choice(options.label("search"), *name, {"gumbel", "puct"})};
  if (const auto name = options.take("backend"))
    search.backend = BackendKind{read_choice(options.label("backend"), *name, backend_names())};
  if (search.selection == Selection::Gumbel && search.milliseconds && !search.simulations) {
    throw InputError(options.label("search") +
                     "=gumbel needs a known budget: give sims=, or use search=puct");
  }
  if (search.selection == Selection::Gumbel && search.exploration) {
    warn(options.label("cpuct") + " has no effect with search=gumbel");
  }
  if (search.simulations == 0 && (search.milliseconds || search.selection || search.exploration)) {
    warn(options.label("sims") +
         "=0 plays the raw policy, so ms=, search= and cpuct= have no effect");
  }
  return search;
}

std::optional<double> read_seconds(SpecOptions& options) {
  const std::optional<double> milliseconds = options.integer("ms", 1, kMostMilliseconds);
  return milliseconds ? std::optional(*milliseconds / 1000) : std::nullopt;
}

SimplePlayer in_any_game(const PlayerFactory& create) {
  return {[create](const Game&, const Resources&) { return create; }};
}

SimplePlayer alphabeta_player(SpecOptions& options) {
  const auto depth = static_cast<int>(options.integer("depth", 1, 64).value_or(4));
  return in_any_game(
      [depth, seconds = read_seconds(options)] { return make_alphabeta_player(depth, seconds); });
}

[[noreturn]] void refuse_unknown(const std::string& text, const std::string& kind) {
  const std::string name = text.substr(0, text.find(':'));
  if (std::error_code ignored; std::filesystem::is_directory(name, ignored)) {
    throw InputError("the folder " + quote(name) + " is not a run: it has no best.safetensors");
  }
  if (name.find_first_of("/.") != std::string::npos) {
    throw InputError("there is no run or checkpoint " + quote(text));
  }
  throw InputError(quote(name) + " is neither a player nor a file; " +
                   suggestion(kind, player_kinds()));
}

decltype(PlayerSpec::kind) read_kind(PlayerName& name) {
  if (name.kind == "random") return in_any_game(make_random_player);
  if (name.kind == "greedy") return in_any_game(make_greedy_player);
  if (name.kind == "alphabeta") return alphabeta_player(name.options);
  if (name.kind == "mcts") return rollout_player(read_search_options(name.options, false)).kind;
  if (name.kind == "perfect") return PerfectPlay{read_seconds(name.options)};
  if (name.kind == "ugi") return ugi_engine(name);
  if (name.kind == "gtp") return gtp_engine(name);
  refuse_unknown(name.text, name.kind);
}

}  // namespace

const std::vector<std::string>& player_kinds() {
  static const std::vector<std::string> kinds{"random",  "greedy", "alphabeta", "mcts",
                                              "perfect", "best",   "ugi",       "gtp"};
  return kinds;
}

PlayerName::PlayerName(const std::string& typed)
    : text(typed), options(options_of(typed)), given_name(options.take("name")) {
  const std::string name = typed.substr(0, name_length(typed));
  if (is_player_path(name)) {
    path = name;
  } else {
    kind = lower_case(trim(name));
  }
}

std::string PlayerName::finish() {
  std::string name = given_name.value_or(text);
  options.finish();
  if (name.empty()) throw InputError(options.label("name") + " must not be empty");
  return name;
}

PlayerSpec network_player(PlayerName name, decltype(TreeSearch::evaluator) evaluator) {
  const std::string settings = name.options.rest();
  const SearchOptions options = read_search_options(name.options, true);
  return {name.finish(), TreeSearch{options, std::move(evaluator)}, settings};
}

Path checkpoint_file(const Path& path) {
  Path file = is_directory(path) ? RunPaths(path).best() : path;
  if (exists(file)) return file;
  throw InputError("the run in " + quote(path.string()) + " has no checkpoint yet; train it first");
}

PlayerSpec read_player(PlayerName name, const Game* game) {
  if (!name.path.empty()) {
    const Path file = checkpoint_file(name.path);
    return network_player(std::move(name), OwnNetwork{load_model(file, game), file});
  }
  PlayerSpec spec{"", {}, name.kind + ":" + name.options.rest()};
  spec.kind = read_kind(name);
  spec.name = name.finish();
  return spec;
}

void check_player_name(const std::string& text) {
  const PlayerName name(text);
  if (!name.path.empty()) peek_checkpoint(checkpoint_file(name.path));
  name.path.empty() && name.kind != "best" ? read_player(name) : network_player(name, Rollouts{});
}

}  // namespace orbital
