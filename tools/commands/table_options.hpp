#pragma once

#include "core/support/output_file.hpp"
#include "tools/cli/command.hpp"
#include "tools/terminal/standings.hpp"

namespace orbital {

/// `--anchor`, `--csv` and `--json`: how `tournament` and `ratings` give their tables.
class TableOptions {
 public:
  void declare(Arguments& arguments);

  /// Refuses what is wrong with the options themselves.
  void check() const;
  /// Call it before long work. `in_use` are the command's other files.
  void prepare(const std::vector<std::string>& names, const std::vector<Path>& in_use);
  /// `more` is added to the JSON, and `verdict` to the tables.
  void report(const Game& game, const Standings& standings, const Json& more = Json::object(),
              const std::string& verdict = "") const;

 private:
  bool prints_csv() const { return csv_file_ == "" || csv_file_ == "-"; }

  std::optional<std::string> anchor_name_;
  std::optional<std::string> csv_file_;
  bool json_ = false;
  std::optional<int> anchor_;
  std::unique_ptr<OutputFile> csv_;
};

}  // namespace orbital
