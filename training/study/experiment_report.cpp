#include "training/study/experiment_report.hpp"

#include <fmt/format.h>

#include "core/support/figures.hpp"
#include "core/support/text.hpp"
#include "training/arena/resolve.hpp"
#include "training/report/chart.hpp"

namespace orbital {
namespace {

std::string value_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : json_line(value);
}

std::string elo_text(const Interval& elo) {
  return fmt::format("{:+} ({:+} to {:+})", std::lround(elo.value), std::lround(elo.low),
                     std::lround(elo.high));
}

std::string csv_cells(const std::optional<Measure>& measure) {
  if (!measure) return ",,,";
  return fmt::format(",{:.5g},{:.5g},{:.5g}", measure->mean.value, measure->mean.low,
                     measure->mean.high);
}

std::string results_csv(const ExperimentResult& result) {
  std::string csv = "variant";
  for (const auto& key : result.results[0].differs.items()) csv += "," + key.key();
  csv += ",elo,elo_low,elo_high,error_rate,error_rate_low,error_rate_high,cpu_seconds\n";
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    const VariantResult& own = result.results[i];
    csv += csv_text(result.experiment.variants[i].name);
    for (const Json& value : own.differs) csv += "," + csv_text(value_text(value));
    csv += csv_cells(own.elo) + csv_cells(own.error_rate) +
           (own.cpu_seconds ? fmt::format(",{:.1f}\n", *own.cpu_seconds) : ",\n");
  }
  return csv;
}

std::string budget_unit(const Experiment& experiment) {
  return experiment.variants.front().config.budget.limit().first;
}

std::string curves_csv(const ExperimentResult& result) {
  std::string csv = "variant," + budget_unit(result.experiment) + ",elo,elo_low,elo_high";
  for (const std::int64_t seed : result.experiment.seeds) csv += fmt::format(",elo_seed_{}", seed);
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    for (const auto& [budget, elo] : result.results[i].curve) {
      csv += fmt::format("\n{},{:g}{}", csv_text(result.experiment.variants[i].name), budget,
                         csv_cells(elo));
      for (const double own : elo.by_seed) csv += fmt::format(",{:.5g}", own);
    }
  }
  return csv + '\n';
}

std::string curves_svg(const ExperimentResult& result) {
  std::vector<ChartLine> lines;
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    ChartLine& line = lines.emplace_back(ChartLine{result.experiment.variants[i].name, {}});
    for (const auto& [budget, elo] : result.results[i].curve)
      line.points.push_back({budget, elo.mean});
  }
  return chart_svg(lines,
                   replace_all(budget_unit(result.experiment), "cpu_", "CPU ") + " of training",
                   "Elo above " + printable(name_of(*result.experiment.reference)));
}

}  // namespace

TextRows result_rows(const ExperimentResult& result) {
  TextRows rows{{"variant"}};
  for (const auto& key : result.results[0].differs.items()) rows[0].push_back(key.key());
  rows[0].insert(rows[0].end(),
                 {"Elo (95% interval)", "suite errors (95% interval)", "CPU time", "cores busy"});
  for (std::size_t i = 0; i < result.results.size(); ++i) {
    const VariantResult& own = result.results[i];
    std::vector<std::string>& row = rows.emplace_back(1, result.experiment.variants[i].name);
    for (const Json& value : own.differs) row.push_back(value_text(value));
    row.insert(row.end(), {own.elo ? elo_text(own.elo->mean) : "-",
                           own.error_rate ? percent(own.error_rate->mean) : "-",
                           own.cpu_seconds ? clock_time(*own.cpu_seconds) : "-",
                           own.cores_busy ? percent(*own.cores_busy) : "-"});
  }
  return rows;
}

std::string experiment_conditions(const Experiment& experiment) {
  const Config& shared = experiment.variants.front().config;
  return fmt::format("{}, {} {} a run, searching with {}. Openings: {}. {}", shared.game,
                     shared.budget.limit().second, shared.budget.limit().first,
                     printable(experiment.player), name_of(experiment.opening_kind),
                     experiment.seeds.size() == 1
                         ? "With one seed, the intervals leave out how runs differ."
                         : fmt::format("Means of {} seeds.", experiment.seeds.size()));
}

void write_experiment_files(const ExperimentResult& result) {
  write_file_if_changed(result.folder / "results.csv", results_csv(result));
  std::string figure;
  if (result.experiment.reference) {
    const std::string svg = curves_svg(result);
    write_file_if_changed(result.folder / "curves.csv", curves_csv(result));
    write_file_if_changed(result.folder / "curves.svg", svg);
    figure = R"(<figure class="print"><figcaption>Each band is the 95% interval of the mean over )"
             "the seeds</figcaption>" +
             svg + "</figure>\n";
  }
  const std::string title = result.experiment.name;
  write_file_if_changed(
      result.folder / "report.html",
      page_html(title, fmt::format("<header><h1>{}</h1><p>{}</p></header>\n{}{}", html_text(title),
                                   html_text(experiment_conditions(result.experiment)),
                                   table_html(result_rows(result)), figure)));
}

}  // namespace orbital
