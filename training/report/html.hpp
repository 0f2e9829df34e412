#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/support/statistics.hpp"

namespace orbital {

std::string html_text(std::string_view text);

struct ChartPoint {
  double minutes = 0;
  /// The interval is drawn as a band.
  Interval y;
};

struct ChartLine {
  std::string name;
  std::vector<ChartPoint> points;
};

/// Draws an inline SVG with a legend that gives each line's last value, or nothing if no line has a
/// point. Lines take the classes `line0` to `line5` for their colours.
std::string chart_html(const std::string& title, std::vector<ChartLine> lines, bool from_zero);

/// Returns a whole page in the reports' style, which loads nothing else. `body` is HTML.
std::string page_html(const std::string& title, const std::string& body, bool refreshes = false);

}  // namespace orbital
