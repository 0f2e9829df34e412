// No command destroys a user's file.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using Outputs = Program;

TEST_F(Outputs, WhatACommandReplacesIsKeptUnderAnotherName) {
  for (const std::string command :
       {"tournament random greedy --game neutron --games 2 --out",
        "tournament random greedy --game neutron --games 2 --csv", "selfplay run --games 1 --out",
        "solve --game connect4:width=4,height=4 --suite 1 --out",
        "export run --format safetensors --out"}) {
    shell("rm -f f f.~*; echo first > f.~1~; echo second > f");
    const Outcome outcome = shell("orbital " + command + " f");
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_THAT(outcome.errors, HasSubstr("the earlier 'f' is kept as 'f.~2~'")) << command;
    EXPECT_EQ(shell("cat f.~1~ f.~2~").out, "first\nsecond\n") << command;
    EXPECT_THAT(bytes_of(folder / "f"), testing::Not(HasSubstr("second\n"))) << command;
  }
  EXPECT_EQ(shell("orbital export run --format safetensors --out f").errors, "");
}

TEST_F(Outputs, ThatAreAlsoAnotherFileOfTheCommandAreRefused) {
  shell(R"(echo '{"moves": "a1-a4"}' > book; ln -s book link; cp run/best.safetensors model)");
  const std::string tournament = "tournament model random --games 2 ";
  for (const std::string files :
       {"--openings book --out book", "--openings book --out ./link", "--out new --csv ./new",
        "--openings - --out book < book", "--out model"}) {
    expect_refusal(tournament + files, "also another file");
  }
  expect_refusal("export model --format onnx --out model", "also another file");
  EXPECT_EQ(shell("ls").out, "book\nlink\nmodel\nrun\n");
}

TEST_F(Outputs, AreWrittenThroughWithNothingAdded) {
  const std::string command = "orbital export run --format safetensors --out ";
  shell(command + "plain");
  const std::string model = bytes_of(folder / "plain");
  EXPECT_TRUE(shell(command + "/dev/stdout").out == model);
  EXPECT_TRUE(shell(command + "/dev/stdout | cat").out == model);
  EXPECT_TRUE(shell("echo a > log; " + command + "/dev/stdout >> log; cat log").out ==
              "a\n" + model);
  EXPECT_EQ(json_lines(output("selfplay run --games 3 --out /dev/stdout")).size(), 3);

  shell("echo old > own; chmod 600 own; ln -s own link; ln own hard; " + command + "link");
  EXPECT_TRUE(is_symlink(folder / "link") && bytes_of(folder / "hard") == model);
  EXPECT_EQ(shell("stat -c %a own own.~1~").out, "600\n600\n");
}

TEST_F(Outputs, TwoPlaysOnOneFileKeepBothGames) {
  const std::string play = "orbital play random --game connect4 --out games";
  shell("{ echo 1; until [ -s games ]; do sleep 0.01; done; printf '2\\nresign\\n' | " + play +
        " >/dev/null; echo 3; } | " + play);
  std::set<std::pair<std::string, std::size_t>> games;
  for (const Json& game : json_lines(bytes_of(folder / "games")))
    games.emplace(game["moves"][0], game["moves"].size());
  EXPECT_THAT(games, testing::ElementsAre(testing::Pair("1", 4), testing::Pair("2", 2)));
  expect_refusal("play random --game connect4 --out run/config.yaml", "other than JSON Lines");
}

TEST_F(Outputs, OneThatAnotherProcessWritesIsRefused) {
  EXPECT_THAT(shell("flock games orbital selfplay run --games 1 --out games").errors,
              HasSubstr("another process is writing"));
}

TEST_F(Outputs, APlayersNameIsNoFileAndNoFileHidesIt) {
  for (const std::string player : {"random", "mcts:sims=5", "run", "run:sims=1"}) {
    expect_refusal("tournament --game neutron --csv " + player + " greedy mcts",
                   "would take the player");
  }
  folder.write("random", "name,elo\n");
  EXPECT_EQ(json("selfplay random --game neutron --games 1")["games"], 1);
}

TEST_F(Outputs, PlayAddsItsGameToAFileOfSgf) {
  output("tournament random greedy --game othello --games 4 --out games.sgf");
  output("play random --game othello --out games.sgf", "f5\n");
  EXPECT_EQ(shell("wc -l < games.sgf").out, "5\n");
}

class FullDisk : public Program {
 protected:
  /// A limit on the size of a file fails a write as a full disk does. A block has 512 bytes.
  void expect_failure(const std::string& arguments) const {
    // Through a pipe, or the limit would cut off the messages too.
    const std::string said =
        shell("(trap '' XFSZ; ulimit -f 4; orbital " + arguments + "; echo status $?) 2>&1 | cat")
            .out;
    EXPECT_THAT(said, HasSubstr("cannot write")) << arguments;
    EXPECT_THAT(said, testing::EndsWith("status 1\n")) << arguments;
  }

  /// The content of every file in `out`, hidden ones too.
  static std::set<std::string> contents() {
    std::set<std::string> all;
    for (const Path& file : std::filesystem::directory_iterator("out")) all.insert(bytes_of(file));
    return all;
  }
};

TEST_F(FullDisk, LeavesAFileWholeOrAbsent) {
  folder.write("games.txt", "4 4 3");
  for (const auto& [command, file] : std::map<std::string, std::string>{
           {"learn games.txt --game connect4 generations=1 network.channels=8 learner.batch_size=4 "
            "--out out",
            "out/best.safetensors"},
           {"export run --out out/model.safetensors", "out/model.safetensors"},
           {"solve --game connect4:width=4,height=4 --suite 40 --out out/suite", "out/suite"}}) {
    shell("rm -rf out; mkdir out");
    expect_failure(command);
    EXPECT_THAT(contents(), testing::IsEmpty()) << command;
    // Only the shorter of these can be copied to a second name.
    for (const std::string& earlier : {std::string("earlier"), std::string(9000, 'e')}) {
      shell("rm out/*");
      folder.write(file, earlier);
      expect_failure(command);
      EXPECT_TRUE(bytes_of(file) == earlier) << command;
      EXPECT_TRUE(contents() == std::set{earlier}) << command;
    }
  }
}

TEST_F(FullDisk, LeavesWholeLinesOfATournament) {
  const std::string command = "tournament random greedy --game connect4 --games 40 --out ";
  output(command + "whole");
  folder.write("games", "earlier");
  expect_failure(command + "games");
  EXPECT_EQ(bytes_of("games.~1~"), "earlier");
  EXPECT_THAT(bytes_of("games"), testing::EndsWith("}\n"));
  EXPECT_THAT(bytes_of("whole"), testing::StartsWith(bytes_of("games")));
}

}  // namespace
}  // namespace orbital
