#include "training/report/chart.hpp"

#include <fmt/format.h>

#include "training/report/html.hpp"

namespace orbital {
namespace {

constexpr double kWidth = 400;
constexpr double kHeight = 220;
constexpr double kLeft = 46;
constexpr double kRight = kWidth - 14;
constexpr double kTop = 10;
constexpr double kBottom = kHeight - 36;
constexpr std::array kColours{"#2f7fd1", "#e0812b", "#2f9e6b", "#c9528f", "#8a6fd6", "#8c8f98"};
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

const char* colour(std::size_t line) { return kColours[line % kColours.size()]; }

/// Lines that have to share a colour differ in their dashes.
std::string stroke(std::size_t line) {
  const std::size_t round = line / kColours.size();
  return fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}")", colour(line),
                     round == 0 ? "none" : std::to_string(2 * round) + " 2");
}

std::string grid(const Axis& across, const Axis& up, const std::string& x_label) {
  std::string svg;
  for (const double tick : up.ticks()) {
    svg += fmt::format(R"(<path class="grid" stroke="#ddd" d="M{0} {1:.1f}H{2}"/>)"
                       R"(<text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
                       kLeft, up.place(tick), kRight, kLeft - 6, tick);
  }
  const auto label = [&](double x, double y, const std::string& text) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x, y, text);
  };
  for (const double tick : across.ticks()) {
    label(across.place(tick), kBottom + 16, fmt::format("{:g}", tick));
  }
  label((kLeft + kRight) / 2, kHeight - 4, html_text(x_label));
  return svg;
}

std::string line_svg(const ChartLine& line, std::size_t number, const Axis& across,
                     const Axis& up) {
  const auto at = [&](const ChartPoint& point, double y) {
    return fmt::format("{:.1f},{:.1f} ", across.place(point.x), up.place(y));
  };
  std::string middle;
  std::string band;
  std::string dots;
  for (const ChartPoint& point : line.points) {
    middle += at(point, point.y.value);
    band.insert(0, at(point, point.y.low)).append(at(point, point.y.high));
    if (line.points.size() > kMostDots) continue;
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.2"/>)", across.place(point.x),
                        up.place(point.y.value));
  }
  const bool has_band = line.points.back().y.high > line.points.back().y.low;
  return fmt::format(
      R"(<g fill="{}">{}<polyline points="{}" fill="none" stroke-linejoin="round" {}/>{}</g>)",
      colour(number), has_band ? fmt::format(R"(<polygon points="{}" opacity="0.18"/>)", band) : "",
      middle, stroke(number), dots);
}

std::string plot(const std::vector<ChartLine>& lines, bool from_zero, const std::string& x_label) {
  double right = 0;
  double low = from_zero ? 0 : lines[0].points[0].y.low;
  double high = low;
  for (const ChartLine& line : lines) {
    for (const ChartPoint& point : line.points) {
      right = std::max(right, point.x);
      low = std::min(low, point.y.low);
      high = std::max(high, point.y.high);
    }
  }
  const Axis across(0, right, kLeft, kRight);
  const Axis up(low, high, kBottom, kTop);
  std::string svg = grid(across, up, x_label);
  for (std::size_t i = 0; i < lines.size(); ++i) svg += line_svg(lines[i], i, across, up);
  return svg;
}

std::string short_number(double value) {
  return std::abs(value) >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

std::string chart_html(const std::string& title, std::vector<ChartLine> lines, bool from_zero) {
  std::erase_if(lines, [](const ChartLine& line) { return line.points.empty(); });
  if (lines.empty()) return "";
  std::string legend;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    legend += fmt::format(R"(<li><i style="color:{}"></i>{} <b>{}</b></li>)", colour(i),
                          html_text(lines[i].name), short_number(lines[i].points.back().y.value));
  }
  return fmt::format(R"(<figure><figcaption>{0}</figcaption>)"
                     R"(<svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">{3}</svg>)"
                     "<ul>{4}</ul></figure>\n",
                     html_text(title), kWidth, kHeight, plot(lines, from_zero, "minutes"), legend);
}

std::string chart_svg(const std::vector<ChartLine>& lines, const std::string& x_label,
                      const std::string& y_label) {
  constexpr double kMargin = 14;
  constexpr double kRow = 16;
  constexpr double kLetter = 7;
  std::string legend;
  double x = kLeft;
  double y = kHeight + kRow;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double width = 38 + kLetter * static_cast<double>(lines[i].name.size());
    if (x > kLeft && x + width > kWidth) {
      x = kLeft;
      y += kRow;
    }
    legend += fmt::format(R"(<path d="M{} {}h20" {}/><text x="{}" y="{}">{}</text>)", x, y - 4,
                          stroke(i), x + 25, y, html_text(lines[i].name));
    x += width;
  }
  return fmt::format(
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="11" fill="#222">)svg"
      R"svg(<rect width="{0}" height="{1}" fill="#fff"/>)svg"
      R"svg(<text transform="translate({2} {3}) rotate(-90)" text-anchor="middle">{4}</text>)svg"
      R"svg(<g transform="translate({2})">{5}{6}</g></svg>)svg"
      "\n",
      kWidth + kMargin, y + kRow / 2, kMargin, (kTop + kBottom) / 2, html_text(y_label),
      plot(lines, false, x_label), legend);
}

}  // namespace orbital
