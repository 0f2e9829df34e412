#include <fmt/format.h>

#include "tests/support/helpers.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/trainer.hpp"

namespace orbital {
namespace {

Config parsed(const std::string& yaml) {
  return parse_config(yaml, "c.yaml", expect_known_players);
}

TEST(Config, NeedsOnlyAGameAndRoundTrips) {
  const Config config = parsed("game: Atoms:sacrifice=yes\nselfplay:\n  sims: 1e2\n");
  EXPECT_EQ(config.game, "atoms:sacrifice=true");
  EXPECT_EQ(config.selfplay.sims, 100);
  EXPECT_EQ(config_yaml(parsed(config_yaml(config))), config_yaml(config));
  EXPECT_REFUSED(expect_trainable(parsed("minutes: 3")), "names no game");
}

TEST(Config, ReadsTheSameAsPeopleSaveIt) {
  const std::string plain = config_yaml(parsed("game: neutron\nreplay:\n  window: 10000\n"));
  for (const char* yaml :
       {"\xEF\xBB\xBFgame: neutron\r\n\r\nreplay:  \r\n  window: 10_000 \r\n",
        "---\nGame: NEUTRON\nReplay: {Window: \"10000\"}\n...\n",
        "game: neutron\nnetwork:\nreplay.window: 1e4", "game: neutron\rreplay:\r  window: 1e4\r",
        "game\u00A0: neutron\nreplay:\u00A0\n\u00A0 window:\u00A01e4"}) {
    EXPECT_EQ(config_yaml(parsed(yaml)), plain) << yaml;
  }
}

TEST(Config, ErrorsNameTheLineTheKeyAndWhatIsRight) {
  for (const std::string value : {"0,5", "-1", "1e99", "many"}) {
    EXPECT_REFUSED(parsed("game: neutron\nselfplay:\n  sims: " + value),
                   "c.yaml, line 3: selfplay.sims must be a whole number from 1 to 100000");
  }
  EXPECT_REFUSED(parsed("selfplay:\n  simz: 64"),
                 "line 2: unknown key 'selfplay.simz'; did you mean 'selfplay.sims'?");
  EXPECT_REFUSED(parsed("blocks: 4"), "did you mean 'network.blocks'?");
  EXPECT_REFUSED(parsed("network:\n  blocks: 1\nnetwork:\n  channels: 8"),
                 "line 3: network is given twice");
  EXPECT_REFUSED(parsed("network:\n\tblocks: 1"), "line 2: a tab");
  EXPECT_REFUSED(parsed("network: 4"), "is a section");
  EXPECT_REFUSED(parsed("seed: [1]"), "one value");
  EXPECT_REFUSED(parsed("seed:"), "one value");
  EXPECT_REFUSED(parsed("game: [neutron"), "not valid YAML");
  EXPECT_REFUSED(parsed("seed: 1\n---\nseed: 2"), "one YAML document");
  EXPECT_REFUSED(parsed("version: 2"), "version");
  EXPECT_REFUSED(parsed("evaluation:\n  baselines: [gredy]"),
                 "line 2: 'gredy' is neither a player nor a file; did you mean 'greedy'?");
}

TEST(Config, OverridesGoThroughTheSameChecks) {
  Config config = parsed("game: neutron\ngenerations: 3");
  apply_override(config, "game=atoms:sacrifice=true");
  apply_override(config, "evaluation.baselines=[greedy, 'mcts:sims=5']");
  apply_override(config, "minutes=2");
  EXPECT_EQ(config.game, "atoms:sacrifice=true");
  EXPECT_THAT(config.evaluation.baselines, testing::ElementsAre("greedy", "mcts:sims=5"));
  EXPECT_EQ(config.budget.generations, 0);
  EXPECT_REFUSED(apply_override(config, "learner.learning_rate=1e6"),
                 "learner.learning_rate must be");
  EXPECT_REFUSED(apply_override(config, "seed"), "KEY=VALUE");
}

TEST(Config, EveryGameShipsTenMinutes) {
  for (const GameInfo& info : registered_games()) {
    const Config config = load_config(info.name);
    EXPECT_EQ(config.game, info.name);
    EXPECT_EQ(config.budget.minutes, 10);
  }
  EXPECT_LE(load_config("quick").budget.minutes, 0.5);
}

TEST(Config, HostileYamlIsRefusedQuickly) {
  std::string aliases = "evaluation:\n  baselines: [&a0 [x, x]";
  for (int i = 1; i < 60; ++i) aliases += fmt::format(", &a{0} [*a{1}, *a{1}]", i, i - 1);
  EXPECT_REFUSED(parsed(aliases + "]"), "a short list");
  EXPECT_REFUSED(parsed("network: &loop {network: *loop}"), "unknown key");
  EXPECT_REFUSED(parsed("seed: " + std::string(100'000, '[')), "not valid YAML");
  EXPECT_REFUSED(parsed("\n{\"game\": \"neutron\"},"), "line 2: not valid YAML: stray text");
  Config config;
  EXPECT_REFUSED(apply_override(config, "evaluation.baselines=[greedy],"), "stray text");
  const TempFolder folder;
  EXPECT_REFUSED(load_config(folder.write("big", std::string(kLargestConfig + 1, '#'))),
                 "limit of 1 MB");
}

TEST(Config, ALimitIsNamed) {
  std::vector<std::string> players(64, "random");
  EXPECT_EQ(parsed("evaluation.baselines: [" + join(players, ",") + "]").evaluation.baselines,
            players);
  players.emplace_back("greedy");
  for (const std::string& list : {"[" + join(players, ",") + "]", join(players, " ")})
    EXPECT_REFUSED(parsed("evaluation.baselines: " + list), "65 items, but the limit is 64");
  EXPECT_REFUSED(parsed("seed: " + std::string(5000, '[') + std::string(5000, ']')),
                 "nested deeper than the limit of 32");
}

TEST(Config, TheManualsTableIsGeneratedFromTheKeys) {
  std::string table = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n";
  for (const ConfigKey& key : config_keys()) {
    const std::string fallback = key.name == "game" ? "" : "`" + key.fallback() + "`";
    table += fmt::format("| `{}` | {} | {} | {} |\n", key.name, fallback, key.range, key.help);
  }
  const Path page = source_folder() / "docs" / "configuration.md";
  const std::string written = bytes_of(page);
  const std::string generated = written.substr(0, written.find("| Key |")) + table;
  if (std::getenv("ORBITAL_UPDATE_DOCS") != nullptr) write_file_atomically(page, generated);
  EXPECT_EQ(bytes_of(page), generated) << "run the tests with ORBITAL_UPDATE_DOCS=1";
}

}  // namespace
}  // namespace orbital
