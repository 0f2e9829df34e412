#pragma once

#include <algorithm>

#include "core/support/input_error.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/views.hpp"
#include "training/arena/rating_table.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {

/// `tournament` and `ratings` share the options `--anchor`, `--csv` and `--json`.
class TableOptions {
 public:
  void parse(Arguments& arguments) {
    arguments.text("--csv", "[FILE]", csv_file_,
                   "Write the rating table as CSV; with no FILE, print it");
    arguments.text("--anchor", "NAME", anchor_name_,
                   "Rate this player 0 (default: ratings average 0)");
    json_ = parse_with_json(arguments);
  }

  /// Throws an InputError if the options conflict, or `--csv` would overwrite a player or records.
  TableRequest request() const {
    if (json_ && prints_csv())
      throw InputError("--json and --csv would both print: give --csv a file");
    if (!csv_file_ || prints_csv()) return {anchor_name_};
    const std::string name = csv_file_->substr(0, csv_file_->find(':'));
    const bool is_player = std::ranges::count(player_kinds(), lower_case(name)) > 0 ||
                           RunPaths(name).is_run() || name.ends_with(".safetensors");
    if (is_player || (std::filesystem::is_regular_file(name) && read_file_start(name, 1) == "{")) {
      throw InputError(std::string("--csv would take the ") + (is_player ? "player " : "records ") +
                       quote(*csv_file_) + " as its file; put --csv last, or give it a file");
    }
    return {anchor_name_, csv_file_};
  }

  void print_table(const RatingTable& table, const Json& json,
                   const std::string& verdict = "") const {
    if (!prints_csv())
      return print(json_ ? json_line(json) + '\n' : standings_view(table) + verdict);
    print(table.csv());
    note(verdict + "Openings: " + printable(table.standings.opening_kind()) + ".");
  }

 private:
  bool prints_csv() const { return csv_file_ == "" || csv_file_ == "-"; }

  std::optional<std::string> anchor_name_;
  std::optional<std::string> csv_file_;
  bool json_ = false;
};

}  // namespace orbital
