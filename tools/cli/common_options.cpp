#include "tools/cli/common_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "nn/inference/device_name.hpp"

namespace orbital {
namespace {

void set_option(std::vector<std::string>& command, const std::string& name,
                const std::string& value) {
  std::erase_if(command, [&](const std::string& word) { return word.starts_with(name + "="); });
  if (const auto given = std::ranges::find(command, name); command.end() - given >= 2) {
    command.erase(given, given + 2);
  }
  command.insert(command.end(), {name, value});
}

}  // namespace

std::string players_help() {
  return R"(Players:
  RUN_DIR, FILE.safetensors, best  a model: sims=200 (0 is the raw policy), ms=,
                                   search=puct|gumbel, cpuct=, temperature=,
                                   proofs=false, resign=, backend=int8|eigen|torch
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

bool parse_with_json(Arguments& arguments) {
  bool json = false;
  arguments.flag("--json", json, "Print one JSON document");
  arguments.parse();
  return json;
}

void declare_threads(Arguments& arguments, int& threads) {
  arguments.integer("--threads", threads, Compute::kThreads,
                    "Threads in all (default: the CPUs available)");
}

void declare_compute(Arguments& arguments, Compute& compute) {
  arguments.integer("--seed", compute.given_seed, Compute::kSeeds,
                    "Seed of every random choice (default 1)");
  declare_threads(arguments, compute.threads);
  arguments.option(
      "--device", "cpu|cuda[:N]", "Where LibTorch runs (default cpu)",
      [&compute](const std::string& value) { compute.device = checked_device(value); });
  arguments.integer("--memory", compute.memory_mb, Compute::kMegabytes,
                    "MB for trees and caches (default 1024)");
}

void declare_game(Arguments& arguments, std::optional<std::string>& name) {
  arguments.text("--game", "NAME[:KEY=VALUE,...]", name, "The game; a model knows its own");
}

void declare_position(Arguments& arguments, PositionRequest& position) {
  declare_game(arguments, position.game_name);
  arguments.text("--position", "\"BOARD SIDE PHASE\"", position.position,
                 "Start from this position");
  arguments.text("--moves", "\"STEP ...\"", position.moves, "Play these steps first");
  arguments.text("--record", "FILE", position.record,
                 "Take the position and steps of a game in this file");
  arguments.integer("--number", position.number, PositionRequest::kNumbers,
                    "Which game of --record, counted from 1 (default 1)");
}

void declare_batch(Arguments& arguments, std::optional<BatchRequest>& batch) {
  arguments.option(
      "--batch", "FILE",
      R"(Answer each JSON line {"id", "game", "position", "moves"}; - is standard input)",
      [&batch](const std::string& file) {
        batch = {file, [](const Json& answer) { print_line(json_line(answer)); }};
      });
}

ExitStatus batch_status(const BatchResult& result) {
  if (result.refused == 0) return Done;
  note(fmt::format("error: {} of {} lines were refused; their answers give the cause",
                   result.refused, result.lines));
  return BadInput;
}

void declare_run(Arguments& arguments, RunRequest& request, const std::string& folder_help) {
  arguments.text("--out", "DIR", request.out, folder_help);
  arguments.flag("--allow-programs", request.allows_programs,
                 "Let a config's ugi: and gtp: baselines start");
  declare_long_job(arguments, request);
  request.command = arguments.command_line();
}

void declare_minutes(Arguments& arguments, std::vector<Override>& overrides,
                     const std::string& help) {
  arguments.option("--minutes", "M", help, [&overrides](const std::string& value) {
    overrides.emplace_back("minutes", value);
  });
}

void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                       std::vector<std::string> command) {
  const Path normal = (folder / "").lexically_normal().parent_path();
  const bool has_name =
      normal.has_filename() && normal.filename() != "." && normal.filename() != "..";
  const std::string base = has_name ? normal : link_target(folder);
  int number = 2;
  while (std::filesystem::exists(fmt::format("{}-{}", base, number))) ++number;

  const bool takes_weights = !refusal.weights.empty() && command.at(1) == "train";
  if (takes_weights) set_option(command, "--init", refusal.weights);
  set_option(command, "--out", fmt::format("{}-{}", base, number));
  std::ranges::transform(command, command.begin(), shell_word);
  throw InputError(fmt::format("{}\nto start anew{}: {}", refusal.what(),
                               takes_weights ? " from its weights" : "", join(command, " ")));
}

}  // namespace orbital
