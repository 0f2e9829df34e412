#pragma once

#include "tools/cli/command.hpp"
#include "training/arena/rating_table.hpp"

namespace orbital {

/// `tournament` and `ratings` share the options `--anchor`, `--csv` and `--json`.
class TableOptions {
 public:
  void parse(Arguments& arguments);
  /// Throws an InputError if the options conflict, or `--csv` would overwrite a player or records.
  TableRequest request() const;
  /// Prints `json`, the CSV, or the tables followed by `verdict`.
  void print_table(const RatingTable& table, const Json& json,
                   const std::string& verdict = "") const;

 private:
  bool prints_csv() const { return csv_file_ == "" || csv_file_ == "-"; }

  std::optional<std::string> anchor_name_;
  std::optional<std::string> csv_file_;
  bool json_ = false;
};

}  // namespace orbital
