#pragma once

#include <optional>
#include <string>

#include "core/records/position_request.hpp"
#include "core/support/log.hpp"
#include "core/support/progress.hpp"
#include "tools/cli/command.hpp"
#include "training/batch.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/trainer.hpp"
#include "training/players/resources.hpp"
#include "training/run/run_identity.hpp"

namespace orbital {

std::string players_help();

/// Declares `--json`, parses, and returns whether that flag was given.
bool parse_with_json(Arguments& arguments);
void declare_threads(Arguments& arguments, int& threads);
/// Declares `--seed`, `--threads`, `--device` and `--memory`.
void declare_compute(Arguments& arguments, Compute& compute);
/// Declares the same for a job that shows its progress.
template <class Request>
void declare_long_job(Arguments& arguments, Request& request) {
  declare_compute(arguments, request.compute);
  request.on_progress = progress_bar();
}
void declare_game(Arguments& arguments, std::optional<std::string>& name);
/// Declares `--game`, `--position`, `--record`, `--number` and `--moves`.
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

/// Declares `--out`, `--allow-programs` and the options of `declare_compute`.
void declare_run(Arguments& arguments, RunRequest& request, const std::string& folder_help);
void declare_minutes(Arguments& arguments, std::vector<Override>& overrides,
                     const std::string& help);

/// Rethrows `refusal` with advice: the user's command, changed to start anew beside `folder`.
[[noreturn]] void advise_new_folder(const FolderTaken& refusal, const Path& folder,
                                    std::vector<std::string> command);

}  // namespace orbital
