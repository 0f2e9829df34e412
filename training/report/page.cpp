#include "training/report/page.hpp"

#include <fmt/format.h>

#include "core/support/shipped.hpp"
#include "training/report/chart.hpp"

namespace orbital {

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
