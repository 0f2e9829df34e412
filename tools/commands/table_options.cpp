#include "tools/commands/table_options.hpp"

#include <algorithm>

#include "core/support/input_error.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/players/player_name.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {

void TableOptions::declare(Arguments& arguments) {
  arguments.text("--csv", "[FILE]", csv_file_,
                 "Write the rating table as CSV; with no FILE, print it");
  arguments.text("--anchor", "NAME", anchor_name_,
                 "Rate this player 0 (default: ratings average 0)");
  declare_json(arguments, json_);
}

void TableOptions::check() const {
  if (json_ && prints_csv())
    throw InputError("--json and --csv would both print: give --csv a file");
  if (!csv_file_ || prints_csv()) return;
  const std::string name = csv_file_->substr(0, csv_file_->find(':'));
  const bool is_player = std::ranges::count(player_kinds(), lower_case(name)) > 0 ||
                         RunPaths(name).is_run() || name.ends_with(".safetensors");
  if (is_player || (std::filesystem::is_regular_file(name) && read_file_start(name, 1) == "{")) {
    throw InputError(std::string("--csv would take the ") + (is_player ? "player " : "records ") +
                     quote(*csv_file_) + " as its file; put --csv last, or give it a file");
  }
}

void TableOptions::prepare(const std::vector<std::string>& names, const std::vector<Path>& in_use) {
  csv_ = text_output(prints_csv() ? std::nullopt : csv_file_, in_use);
  if (!anchor_name_) return;
  anchor_ = std::ranges::find(names, *anchor_name_) - names.begin();
  if (anchor_ < std::ssize(names)) return;
  throw InputError("--anchor " + quote(*anchor_name_) + " is not among the players; " +
                   printable(suggestion(*anchor_name_, names)));
}

void TableOptions::report(const Game& game, const Standings& standings, const Json& more,
                          const std::string& verdict) const {
  const Ratings ratings = ratings_of(standings, game, anchor_);
  if (prints_csv()) {
    print(standings_csv(standings, ratings));
    note(verdict + "Openings: " + printable(standings.opening_kind()) + ".");
    return;
  }
  Json json{{"game", game.name()}};
  json.update(standings_json(standings, ratings));
  json.update(more);
  print(json_ ? json_line(json) + '\n' : standings_view(standings, ratings) + verdict);
  if (csv_) csv_->replace(standings_csv(standings, ratings));
}

}  // namespace orbital
