#include "training/report/html.hpp"

#include <fmt/format.h>

#include "core/support/shipped.hpp"

namespace orbital {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string table_html(const TextRows& rows) {
  std::string html = "<section><table>";
  for (const std::vector<std::string>& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", html_text(cell));
    html += "</tr>\n";
  }
  return html + "</table></section>\n";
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
