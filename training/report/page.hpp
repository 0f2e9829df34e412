#pragma once

#include <string>

namespace orbital {

/// A whole page in the reports' style, which loads nothing else. `title` is text, and `body` HTML.
std::string page_html(const std::string& title, const std::string& body, bool refreshes = false);

}  // namespace orbital
