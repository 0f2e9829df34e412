// Nothing in a user's files or game is ignored without a word, or makes a job hang.

#include "core/position_line.hpp"
#include "tests/support/fill_the_row.hpp"
#include "tests/support/jobs.hpp"
#include "training/analyse.hpp"
#include "training/score.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

using testing::HasSubstr;
using BadInput = Jobs;

TEST_F(BadInput, AKeyThatMayMeanThePositionIsNamed) {
  const auto warnings_for = [&](const std::string& line) {
    folder.write("lines", line);
    return warnings_of(
        [] { analyse_batch({"random", {"neutron"}}, {"lines", [](const Json&) {}}); });
  };
  EXPECT_REFUSED(read_state({{"FEN", "x"}}, &find_game("neutron")), "unknown key 'FEN'");
  EXPECT_THAT(warnings_for(R"({"opening": "x"})"), HasSubstr("'opening'"));
  EXPECT_THAT(warnings_for(R"({"postion": "x", "moves": "a1-a4"})"), HasSubstr("'postion'"));
  EXPECT_EQ(warnings_for(R"({"moves": "a1-a4", "note": 1, "mover": "b"})"), "");
  EXPECT_EQ(warnings_for(R"({"id": 1})"), "");
  folder.write("book", R"({"fen": "x"})");
  EXPECT_REFUSED(tournament({.players = {"run:sims=1", "random"}, .games = 2, .openings = "book"}),
                 "unknown key 'fen'");
}

TEST_F(BadInput, JsonThatIsNotJsonLinesGetsTheCause) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"[\n{},\n{}\n]", "a JSON array"},
                                          {R"([{"moves": []}])", "a JSON array"},
                                          {"{\"moves\":\u00A0[]}", "a no-break space"},
                                          {"{“moves”: []}", "a curly quote"}}) {
    folder.write("book", text);
    EXPECT_REFUSED(tournament({.players = {"run", "random"}, .openings = "book"}), cause);
    EXPECT_REFUSED(score({.player = "run", .suite_file = "book"}), cause);
  }
  folder.write("book", "{\n}");
  EXPECT_REFUSED(score({.player = "run", .suite_file = "book"}), "spans lines");
}

TEST_F(BadInput, AGameThatCannotBePlayedIsRefusedWithTheCause) {
  const GameType type = game_type<FillTheRow>();
  add_loaded_game(type.info, type.create, {"FillTheRow", 1});
  EXPECT_EQ(analyse({"greedy", {"fill"}}).json()["to_move"], "white");
  for (const auto& [fault, cause] :
       {std::pair{"one_side", "never changes"}, {"no_result", "no legal step"}}) {
    const std::string game = std::string("fill:fault=") + fault;
    EXPECT_REFUSED(analyse({"greedy", {game}}), cause);
    EXPECT_REFUSED(tournament({{"greedy", "random"}, {game}}), cause);
    EXPECT_REFUSED(train(run_of(game, "generations=1")), cause);
  }
  EXPECT_FALSE(exists(folder / "runs"));
}

}  // namespace
}  // namespace orbital
