#pragma once

#include <string>

namespace orbital {

/// Returns a whole page in the reports' style, which loads nothing else. `body` is HTML.
std::string page_html(const std::string& title, const std::string& body, bool refreshes = false);

}  // namespace orbital
