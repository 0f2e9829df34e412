#include "tools/cli/common_options.hpp"

#include <limits>

#include "core/notation.hpp"
#include "core/records/record_files.hpp"
#include "core/registry.hpp"
#include "core/support/input_error.hpp"
#include "nn/inference/inference.hpp"

namespace orbital {

std::string players_help() {
  return R"(Players:
  RUN_DIR, FILE.safetensors, best  a model: sims=200 (0 is the raw policy), ms=,
                                   search=puct|gumbel, cpuct=, temperature=,
                                   proofs=false, backend=int8|eigen|torch
  mcts:sims=1000                   UCT with random rollouts
  alphabeta:depth=4                alpha-beta to a depth in turns; ms= bounds its time
  perfect                          the exact solver; ms= bounds its time for a step
  greedy, random
  ugi:cmd=PROGRAM                  an outside engine: args=, ms= or nodes=, timeout=,
                                   option.NAME=
  gtp:cmd=PROGRAM                  an outside engine for Go or Othello: args=, timeout=
Options follow a colon, as in runs/neutron:sims=800,name=long. Every player takes name=.
)";
}

void declare_json(Arguments& arguments, bool& json) {
  arguments.flag("--json", json, "Print one JSON document");
}

void declare_threads(Arguments& arguments, int& threads) {
  arguments.integer("--threads", threads, 1, 1024, "Threads in all (default: the CPUs available)");
}

void ComputeOptions::declare(Arguments& arguments) {
  arguments.integer("--seed", given_seed, 0, std::numeric_limits<std::int64_t>::max(),
                    "Seed of every random choice (default 1)");
  declare_threads(arguments, threads);
  arguments.option("--device", "cpu|cuda[:N]", "Where LibTorch runs (default cpu)",
                   [this](const std::string& value) { device = checked_device(value); });
  arguments.integer("--memory", memory_mb, 1, 1'048'576, "MB for trees and caches (default 1024)");
}

void PositionOptions::declare_game(Arguments& arguments) {
  arguments.text("--game", "NAME[:KEY=VALUE,...]", game_name, "The game; a model knows its own");
}

void PositionOptions::declare(Arguments& arguments) {
  declare_game(arguments);
  arguments.text("--position", "\"BOARD SIDE PHASE\"", position, "Start from this position");
  arguments.text("--moves", "\"STEP ...\"", moves, "Play these steps first");
  arguments.text(
      "--record", "FILE", record,
      "Take the position and steps of the first game in this file of records, or of SGF");
}

const Game* PositionOptions::game_or(const Game* fallback) const {
  return game_name ? &find_game(*game_name) : fallback;
}

State PositionOptions::state(const Game* fallback) const {
  if (record && position) throw InputError("give either --record or --position");
  const Game* game = game_or(fallback);
  if (game == nullptr && !record) {
    throw InputError(
        "no game is named: add --game, such as --game neutron (`orbital games` lists them)");
  }
  const auto recorded = [&] {
    const State last = first_record(LineReader(*record), game).last_position();
    return game_name ? replayed_in(*game, last) : last;
  };
  const auto given_position = [&] { return position ? State(*game, *position) : State(*game); };
  State made = record ? recorded() : given_position();

  play_steps(made, split_words(moves.value_or(""), ","));
  return made;
}

State PositionOptions::unfinished_state(const Game* fallback) const {
  State made = state(fallback);
  if (made.finished())
    throw InputError("the game is over in this position: " + describe(*made.result()));
  return made;
}

}  // namespace orbital
