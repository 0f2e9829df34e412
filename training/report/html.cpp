#include "training/report/html.hpp"

#include <fmt/format.h>

#include "core/support/shipped.hpp"

namespace orbital {
namespace {

constexpr double kWidth = 400;
constexpr double kHeight = 220;
constexpr double kLeft = 46;
constexpr double kRight = kWidth - 14;
constexpr double kTop = 10;
constexpr double kBottom = kHeight - 36;
constexpr std::size_t kColours = 6;
constexpr std::size_t kMostDots = 30;

/// An axis maps a range, which begins and ends on round numbers, to a place in the picture.
class Axis {
 public:
  Axis(double low, double high, double start, double end) : start_(start), end_(end) {
    const double span = high - low > 1e-9 ? high - low : 1;
    const double power = std::pow(10, std::floor(std::log10(span / 5)));
    for (const double factor : {10, 5, 2, 1}) {
      if (factor * power >= span / 5) step_ = factor * power;
    }
    first_ = std::floor(low / step_);
    steps_ = std::max(1, static_cast<int>(std::ceil(high / step_) - first_));
  }

  double place(double value) const {
    return start_ + (end_ - start_) * (value / step_ - first_) / steps_;
  }
  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; i <= steps_; ++i) values.push_back((first_ + i) * step_);
    return values;
  }

 private:
  double start_;
  double end_;
  double step_ = 1;
  double first_;
  int steps_;
};

std::string grid(const Axis& across, const Axis& up) {
  std::string svg;
  for (const double tick : up.ticks()) {
    svg += fmt::format(R"(<path class="grid" d="M{0} {1:.1f}H{2}"/>)"
                       R"(<text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
                       kLeft, up.place(tick), kRight, kLeft - 6, tick);
  }
  const auto label = [&](double x, double y, const std::string& text) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x, y, text);
  };
  for (const double tick : across.ticks()) {
    label(across.place(tick), kBottom + 16, fmt::format("{:g}", tick));
  }
  label((kLeft + kRight) / 2, kHeight - 4, "minutes");
  return svg;
}

std::string line_svg(const ChartLine& line, const Axis& across, const Axis& up) {
  const auto at = [&](const ChartPoint& point, double y) {
    return fmt::format("{:.1f},{:.1f} ", across.place(point.minutes), up.place(y));
  };
  std::string middle;
  std::string band;
  std::string dots;
  for (const ChartPoint& point : line.points) {
    middle += at(point, point.y.value);
    band.insert(0, at(point, point.y.low)).append(at(point, point.y.high));
    if (line.points.size() > kMostDots) continue;
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.2"/>)", across.place(point.minutes),
                        up.place(point.y.value));
  }
  const bool has_band = line.points.back().y.high > line.points.back().y.low;
  return fmt::format(R"({}<polyline points="{}"/>{})",
                     has_band ? fmt::format(R"(<polygon points="{}"/>)", band) : "", middle, dots);
}

std::string short_number(double value) {
  return std::abs(value) >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string chart_html(const std::string& title, std::vector<ChartLine> lines, bool from_zero) {
  std::erase_if(lines, [](const ChartLine& line) { return line.points.empty(); });
  if (lines.empty()) return "";
  double minutes = 0;
  double low = from_zero ? 0 : lines[0].points[0].y.low;
  double high = low;
  for (const ChartLine& line : lines) {
    for (const ChartPoint& point : line.points) {
      minutes = std::max(minutes, point.minutes);
      low = std::min(low, point.y.low);
      high = std::max(high, point.y.high);
    }
  }
  const Axis across(0, minutes, kLeft, kRight);
  const Axis up(low, high, kBottom, kTop);
  std::string svg = grid(across, up);
  std::string legend;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    svg += fmt::format(R"(<g class="line{}">{}</g>)", i % kColours, line_svg(lines[i], across, up));
    legend += fmt::format(R"(<li><i class="line{}"></i>{} <b>{}</b></li>)", i % kColours,
                          html_text(lines[i].name), short_number(lines[i].points.back().y.value));
  }
  return fmt::format(R"(<figure><figcaption>{0}</figcaption>)"
                     R"(<svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">{3}</svg>)"
                     "<ul>{4}</ul></figure>\n",
                     html_text(title), kWidth, kHeight, svg, legend);
}

std::string page_html(const std::string& title, const std::string& body, bool refreshes) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}<link rel="icon" href="data:,">
<title>{} · Orbital</title>
<style>{}{}</style>
{}</html>
)",
                     refreshes ? R"(<meta http-equiv="refresh" content="15">)" : "",
                     html_text(title), shipped_file("training/report/palette.css").value(),
                     shipped_file("training/report/report.css").value(), body);
}

}  // namespace orbital
