#pragma once

#include <string>
#include <vector>

#include "core/support/figures.hpp"
#include "core/support/log.hpp"

namespace orbital {

/// The text is bold only on a terminal, and only if `NO_COLOR` is not set.
std::string bold(const std::string& text);

class TextTable {
 public:
  /// `alignment` has `<` or `>` for each column.
  TextTable(std::vector<std::string> headings, std::string alignment)
      : alignment_(std::move(alignment)) {
    add(std::move(headings));
  }

  void add(std::vector<std::string> row);
  std::string str() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace orbital
