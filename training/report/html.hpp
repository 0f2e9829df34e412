#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orbital {

std::string html_text(std::string_view text);

/// The first row of a table holds its headings.
using TextRows = std::vector<std::vector<std::string>>;

std::string table_html(const TextRows& rows);

/// Returns a whole page in the reports' style, which loads nothing else. `body` is HTML.
std::string page_html(const std::string& title, const std::string& body, bool refreshes = false);

}  // namespace orbital
