#pragma once

#include <optional>
#include <string>

#include "core/records/position_request.hpp"
#include "core/support/log.hpp"
#include "tools/cli/command.hpp"
#include "training/batch.hpp"
#include "training/players/resources.hpp"

namespace orbital {

std::string players_help();

/// Declares `--json`, parses, and returns whether that flag was given.
bool parse_with_json(Arguments& arguments);
void declare_threads(Arguments& arguments, int& threads);
/// Declares `--seed`, `--threads`, `--device` and `--memory`.
void declare_compute(Arguments& arguments, Compute& compute);
void declare_game(Arguments& arguments, std::optional<std::string>& name);
/// Declares `--game`, `--position`, `--record` and `--moves`.
void declare_position(Arguments& arguments, PositionRequest& position);

/// Declares `--batch`, whose answers are printed.
void declare_batch(Arguments& arguments, std::optional<BatchRequest>& batch);
/// Tells the user of any refused lines.
ExitStatus batch_status(const BatchResult& result);

/// Prints the result's JSON, or else what `view` makes of it.
template <class JobResult, class View>
ExitStatus print_result(const JobResult& result, bool as_json, View view) {
  print(as_json ? json_line(result.json()) + '\n' : view(result));
  return Done;
}

}  // namespace orbital
