#include "tools/named_player.hpp"

#include <utility>

#include "core/error.hpp"
#include "tools/ugi/outside_player.hpp"
#include "training/match/best_model.hpp"

namespace orbital {
namespace {

[[noreturn]] void refuse_unknown(const std::string& text, const std::string& kind) {
  const std::string name = text.substr(0, text.find(':'));
  std::error_code ignored;
  if (std::filesystem::is_directory(name, ignored)) {
    throw InputError("the folder " + quote(name) + " is not a run: it has no best.safetensors");
  }
  if (name.find_first_of("/.") != std::string::npos) {
    throw InputError("there is no run or checkpoint " + quote(text));
  }
  throw InputError(quote(name) + " is neither a player nor a file; " +
                   suggestion(kind, player_kinds()));
}

}  // namespace

NamedPlayer::NamedPlayer(std::string text) : text_(std::move(text)) {
  PlayerName name(text_);
  if (!name.path.empty()) {
    spec_ = model_player(name.path, name);
  } else if (name.kind == "best") {
    read_model_options(name);
  } else if (name.kind == "perfect") {
    spec_ = perfect_player(name);
  } else if (name.kind == "ugi") {
    spec_ = outside_player(name);
  } else {
    spec_ = baseline_player(name);
    if (!spec_) refuse_unknown(text_, name.kind);
  }
}

PlayerSpec NamedPlayer::for_game(const Game& game, const ComputeOptions& compute) const {
  if (spec_) return *spec_;
  PlayerName name(text_);
  const PlayerSpec best = find_best_model("runs", game, compute.resources(compute.threads, 2));
  PlayerSpec spec = read_model_options(name);
  spec.model = best.model;
  spec.model_file = best.model_file;
  return spec;
}

PlayerSpec NamedPlayer::model(const Game* game, const ComputeOptions& compute) const {
  if (!spec_ && game == nullptr) throw InputError("`best` needs a game: add --game");
  PlayerSpec spec = spec_ ? *spec_ : for_game(*game, compute);
  if (!spec.model)
    throw InputError(quote(text_) + " has no network; name a run, a checkpoint or `best`");
  if (game != nullptr) expect_fits(*spec.model, *game);
  return spec;
}

std::string players_help() {
  return "Players:\n"
         "  RUN_DIR, FILE.safetensors, best  a model: sims=200 (0 is the raw policy), ms=,\n"
         "                                   search=puct|gumbel, cpuct=, temperature=,\n"
         "                                   proofs=false, backend=int8|eigen|torch\n"
         "  mcts:sims=1000                   UCT with random rollouts\n"
         "  alphabeta:depth=4                alpha-beta to a depth in turns; ms= bounds its time\n"
         "  perfect                          the exact solver\n"
         "  greedy, random\n"
         "  ugi:cmd=PROGRAM                  an outside engine: args=, ms= or nodes=, timeout=\n"
         "Options follow a colon, as in runs/neutron:sims=800,name=long. Every player takes "
         "name=.\n";
}

}  // namespace orbital
