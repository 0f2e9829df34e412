#include "tests/support/helpers.hpp"
#include "training/config/automatic.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/memory_limit.hpp"
#include "training/report/run_report.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using testing::Not;

class Report : public testing::Test {
 protected:
  Report() {
    create_directory(paths.folder());
    std::filesystem::copy(test_data("run.v1/metrics.jsonl"), paths.metrics());
  }

  TempFolder folder;
  RunPaths paths{folder / "<i>&"};
  Config config = load_config("quick");
};

TEST_F(Report, ShowsNamesAsTextAndReloadsOnlyWhileTraining) {
  RunReport report(paths, config);
  report.add({{"generation", 3}, {"seconds", 90}, {"games", 4}, {"reasons", {{"<u>", 1}}}});
  EXPECT_THAT(bytes_of(paths.report()),
              testing::AllOf(HasSubstr("<h1>&#60;i&#62;&#38;</h1>"),
                             HasSubstr("&#60;u&#62; <b>25</b>"), HasSubstr("3 generations"),
                             HasSubstr("<polygon"), HasSubstr("refresh"), Not(HasSubstr("nan"))));
  report.write_page(true);
  EXPECT_THAT(bytes_of(paths.report()), Not(HasSubstr("refresh")));
}

TEST_F(Report, DrawsEveryRatingFromTheLatestFit) {
  RunReport report(paths, config);
  report.add({{"generation", 3}, {"elo", 90'000}, {"elo_low", 80'000}, {"elo_high", 100'000}});
  EXPECT_THAT(bytes_of(paths.report()), HasSubstr(">100000<"));
  report.add({{"generation", 4}, {"elo", 500}, {"ratings", {{"0003", {400, 300, 500}}}}});
  EXPECT_THAT(bytes_of(paths.report()), Not(HasSubstr(">100000<")));
}

TEST(Verdict, GivesItsGamesAndClaimsNothingFromTooFew) {
  const auto verdict = [](int low, int high, int games) {
    return progress_verdict({{"generation", 9},
                             {"best", 9},
                             {"gain", (low + high) / 2},
                             {"gain_low", low},
                             {"gain_high", high},
                             {"gain_games", games}});
  };
  EXPECT_THAT(verdict(-10, 775, 12),
              testing::AllOf(HasSubstr("too few games to tell"), HasSubstr("in 12 games")));
  EXPECT_THAT(verdict(-15, 25, 1200),
              testing::AllOf(HasSubstr("No gain shows"), HasSubstr("in 1200 games")));
  EXPECT_THAT(verdict(10, 775, 12), HasSubstr("It still improves"));
}

TEST(Verdict, SaysWhyGamesAreMissing) {
  Json metrics{{"gain_games", 400},
               {"games_asked", 400},
               {"baseline_games_asked", 100},
               {"scores", {{"greedy", {{"games", 12}}}}},
               {"games_cut_by", Json::array({"time"})}};
  EXPECT_THAT(progress_verdict(metrics),
              HasSubstr("played 12 of 100 games against greedy, as its time ran out."));
  metrics["games_cut_by"] = Json::array();
  EXPECT_THAT(progress_verdict(metrics), testing::Not(HasSubstr("played")));
}

TEST_F(Report, StaysSmallInALongRun) {
  std::string metrics;
  for (int generation = 1; generation <= 20'000; ++generation) {
    metrics +=
        json_line(
            {{"generation", generation}, {"seconds", generation}, {"value_loss", generation}}) +
        '\n';
  }
  write_file_atomically(paths.metrics(), metrics);
  RunReport(paths, config).write_page(true);
  EXPECT_THAT(bytes_of(paths.report()), HasSubstr("value <b>20000</b>"));
  EXPECT_LT(bytes_of(paths.report()).size(), 20'000);
}

TEST(MemoryLimit, NamesTheKeyThatTakesMost) {
  constexpr std::uint64_t kFree = 2000 * kMegabyte;
  for (const std::string& name : shipped_config_names()) {
    EXPECT_NO_THROW(expect_fits_in_memory(with_choices(load_config(name), 2), 2, kFree)) << name;
  }
  for (const std::string change :
       {"replay.window=1e8", "selfplay.games=1e6", "network.channels=4096"}) {
    Config config = with_choices(load_config("gadis"), 2);
    const std::string key = apply_override(config, change);
    EXPECT_REFUSED(expect_fits_in_memory(config, 2, kFree), key);
  }
}

}  // namespace
}  // namespace orbital
