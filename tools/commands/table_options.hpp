#pragma once

#include "tools/cli/command.hpp"
#include "training/arena/rating_table.hpp"

namespace orbital {

/// `--anchor`, `--csv` and `--json`: how `tournament` and `ratings` give their tables.
class TableOptions {
 public:
  void declare(Arguments& arguments);
  /// Throws an InputError for options that cannot be meant.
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
