#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using Plugin = Program;
using testing::HasSubstr;

TEST_F(Plugin, IsCompiledOnceAndAgainWhenAHeaderChanges) {
  create_directory(folder / "my $games");
  const std::string source = bytes_of(source_folder() / "examples/breakthrough/breakthrough.cpp");
  folder.write("my $games/game.cpp",
               "#include \"size.hpp\"\n" + replace_all(source, "\"size\", 6", "\"size\", SIZE"));
  folder.write("my $games/size.hpp", "#define SIZE 6\n");
  const std::string perft = "orbital perft --game breakthrough --depth 1 --json";
  const std::string flag = " --plugin 'my $games/game.cpp'";

  const Outcome first = shell(perft + flag);
  EXPECT_THAT(first.errors, HasSubstr("compiling"));
  EXPECT_THAT(first.out, HasSubstr("[16]"));
  const Outcome again = shell("CXX=missing ORBITAL_PLUGINS=':my $games/game.cpp' " + perft + flag);
  EXPECT_EQ(again.errors, "");
  EXPECT_THAT(again.out, HasSubstr("[16]"));
  EXPECT_THAT(shell("cp cache/plugins/*/*.so built.so; " + perft + " --plugin built.so").out,
              HasSubstr("[16]"));

  const std::string small =
      " breakthrough selfplay.games=8 network.channels=8 network.blocks=0 selfplay.sims=2 "
      "evaluation.sims=0 evaluation.baselines=[]" +
      flag;
  const std::string balance = "balance" + small + " generations=1 --games 2 --seconds 0.01";
  output("train" + small + " generations=1");
  output(balance);
  const std::string built = "train breakthrough generations=1" + kTinyRun +
                            "network.channels=8 --plugin built.so --out built";
  output(built);
  expect_refusal("analyse runs/breakthrough", "unknown game 'breakthrough'");
  expect_refusal("inspect runs/breakthrough", "--plugin");

  // The new code plays as the old one did, but removes a file when it is loaded.
  folder.write("my $games/size.hpp",
               "#include <cstdio>\n#define SIZE 6\nint removed = std::remove(\"mark\");\n");
  folder.write("mark", "");
  EXPECT_THAT(shell(perft + flag).out, HasSubstr("[16]"));
  EXPECT_FALSE(exists(folder / "mark"));
  shell(
      "for file in cache/plugins/*/*.so; do cmp -s $file built.so || cp $file new.so; done; mv "
      "new.so built.so");
  folder.write("e.yaml", "config: runs/breakthrough/config.yaml\nseeds: [1]\nvariants: {a: }");
  shell("mkdir -p experiments/e/a; cp -r runs/breakthrough experiments/e/a/seed-1");
  for (const std::string& command :
       {"train" + small + " generations=1", "train" + small + " generations=2", balance,
        "experiment e.yaml" + flag, built})
    expect_refusal(command, "a run under other rules");
  output("train" + small + " generations=2 --accept-new-rules");
  output("train" + small + " generations=3");
  const Json starts = parse_json(bytes_of(folder / "runs/breakthrough/provenance.json"));
  ASSERT_EQ(starts.size(), 3);
  EXPECT_NE(starts[0]["plugins"], starts[1]["plugins"]);
  EXPECT_EQ(starts[1]["plugins"], starts[2]["plugins"]);
}

TEST_F(Plugin, AFaultGetsItsCause) {
  folder.write("broken.cpp", "\nint x = y;\n");
  const Outcome broken = shell("orbital games --plugin broken.cpp");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.errors, HasSubstr("broken.cpp:2:9: error"));
  folder.write("empty.cpp", "");
  expect_refusal("games --plugin empty.cpp", "must end with ORBITAL_GAME");
  expect_refusal("games --plugin missing.cpp", "missing.cpp");
  expect_refusal("games --plugin run/config.yaml", "a .cpp or a .so file");
  folder.write("text.so", "no library");
  expect_refusal("games --plugin text.so", "cannot load the plugin");
  folder.write("config.yaml", "game: neutron\nplugin: empty.cpp\n");
  expect_refusal("train config.yaml", "plugin");
}

}  // namespace
}  // namespace orbital
