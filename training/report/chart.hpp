#pragma once

#include <string>
#include <vector>

#include "core/support/statistics.hpp"

namespace orbital {

struct ChartPoint {
  double x = 0;
  /// The interval is drawn as a band.
  Interval y;
};

struct ChartLine {
  std::string name;
  std::vector<ChartPoint> points;
};

/// Draws a figure for a report, over minutes, with a legend that gives each line's last value.
/// Returns nothing if no line has a point.
std::string chart_html(const std::string& title, std::vector<ChartLine> lines, bool from_zero);

/// Draws a figure for print, as an SVG file that needs no style sheet. Each line needs a point.
std::string chart_svg(const std::vector<ChartLine>& lines, const std::string& x_label,
                      const std::string& y_label);

}  // namespace orbital
