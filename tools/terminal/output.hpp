#pragma once

#include <string>
#include <vector>

#include "core/support/log.hpp"
#include "core/support/statistics.hpp"

namespace orbital {

/// Bold on a terminal, unless `NO_COLOR` is set.
std::string bold(const std::string& text);

std::string percent(double share);
/// "52.0% (45.1 to 58.8)".
std::string percent(const Interval& share);
/// "1:05" or "2:03:20".
std::string clock_time(double seconds);

/// Columns of text for people.
class TextTable {
 public:
  /// `alignment` has `<` or `>` for each column.
  TextTable(std::vector<std::string> headings, std::string alignment);

  void add(std::vector<std::string> row);
  std::string str() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

/// A user's text as a CSV field that a spreadsheet will not take for a formula.
std::string csv_text(const std::string& text);

}  // namespace orbital
