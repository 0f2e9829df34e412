#include "core/views/board_view.hpp"
#include "tests/support/helpers.hpp"
#include "tools/web/api.hpp"
#include "tools/web/server.hpp"
#include "training/arena/match.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {
namespace {

Json legal_step(const Json& view, const std::string& name) {
  for (const Json& step : view["legal"]) {
    if (step["name"] == name) return step;
  }
  return nullptr;
}

TEST(BoardView, GivesEveryStepOfEveryGameAWayToBeClicked) {
  Random random(1);
  for (const GameInfo& info : registered_games()) {
    for (const std::string& name : variants_of(info)) {
      State state(find_game(name));
      for (; !state.finished() && state.steps() < 30;
           state.play(random.pick(state.legal_actions()))) {
        if (state.is_chance()) continue;
        const Json view = board_view(state);
        std::set<std::string> ways;
        for (const Json& step : view["legal"]) {
          EXPECT_NE(step["cells"].empty(), !step.contains("turn") && step["name"] != "pass")
              << name << step;
          ways.insert(step["cells"].dump() + step.value("turn", Json()).dump());
        }
        EXPECT_EQ(ways.size(), state.legal_actions().size()) << name << state.text();
      }
    }
  }
}

TEST(BoardView, NumbersCellsAsThePositionsTextHasThem) {
  EXPECT_EQ(legal_step(board_view(state_of("neutron")), "a1-a4")["cells"], Json({20, 5}));
  EXPECT_EQ(legal_step(board_view(state_of("gadis")), "a1-a12")["cells"], Json({0, 11}));
  const Json drop = legal_step(board_view(state_of("connect4", "", "4")), "4");
  EXPECT_EQ(std::pair(drop["cells"], drop["falls"]), std::pair(Json::array({31}), Json(true)));
  const Json turned = board_view(state_of("gadis", "", "a1-b1 cw"));
  EXPECT_EQ(turned["played"][1]["turn"], Json({{"ring", 1}, {"by", 1}}));
  EXPECT_EQ(turned["board"]["cells"][13],
            Json({{"name", "b2"}, {"piece", "w"}, {"home", nullptr}}));
}

TEST(BoardView, SaysWhatHappened) {
  const Json four = board_view(state_of("connect4", "", "1 2 1 2 1 2 1"));
  EXPECT_EQ(four["task"], "White wins: four in a line.");
  EXPECT_EQ(four["marked"], Json({35, 28, 21, 14}));
  EXPECT_EQ(board_view(state_of("othello", "", "f5"))["losses"],
            Json::array({{{"cell", 36}, {"piece", "w"}}}));
  EXPECT_EQ(board_view(state_of("neutron", "", "a1-a4"))["losses"], Json::array());
  EXPECT_EQ(board_view(state_of("atoms", "", "d4"))["standing"], "Drops left: White 10, Black 11.");
  const std::string empty = "/............/............ w move";
  EXPECT_EQ(board_view(state_of("gadis", "w.....B...../b..........." + empty))["task"],
            "A capture is forced.");
  const Json out = board_view(state_of("gadis", ".....w....../b..........." + empty, "a6-a7"));
  EXPECT_EQ(out["task"], "White wins by 1 to 0 in pawns scored: White has no pawn left to move.");
  EXPECT_EQ(out["standing"], "Scored: White 1, Black 0.");
}

TEST(BoardView, GivesTheCountThatDecidedAndWhyAStepIsRefused) {
  EXPECT_EQ(board_view(state_of("othello", "", "e6 f4 e3 f6 g5 d6 e7 f5 c5"))["task"],
            "Black wins by 13 to 0 in discs: neither can move.");
  const Json refusals =
      board_view(state_of("go:size=5", ".bw../bw.w./.bw../....w/...w. b ko:c4"))["refusals"];
  EXPECT_THAT(refusals.value("7", ""), testing::HasSubstr("ko"));
  EXPECT_THAT(refusals.value("24", ""), testing::HasSubstr("suicide"));
  EXPECT_EQ(refusals.size(), 2);
}

TEST(BoardView, ACaptureLeavesItsTraceWhenTheTrackTurns) {
  Random random(1);
  int seen = 0;
  for (int game = 0; game < 20; ++game) {
    for (State state = state_of("gadis"); !state.finished();) {
      const Json before = board_view(state)["losses"];
      state.play(random.pick(state.legal_actions()));
      const Json view = board_view(state);
      if (!view["played"].back().contains("turn") || before.empty()) continue;
      ++seen;
      const int by = view["played"].back()["turn"]["by"];
      const int cell = before[0]["cell"];
      const bool is_carried = cell / 12 == view["played"].back()["turn"]["ring"];
      EXPECT_EQ(view["losses"].at(0)["cell"],
                is_carried ? cell / 12 * 12 + (cell + by + 12) % 12 : cell);
      break;
    }
  }
  EXPECT_GT(seen, 0);
}

TEST(Api, ListsAFilesGamesAndKeepsAResultWithItsLine) {
  Api api(Catalogue("none", {}, {}), {.given_seed = 1});
  const std::string file = "(;GM[3])(;SZ[9]KM[7.5]PB[A]PW[B]RE[W+R];B[ee]C[hm](;W[cc])(;W[gg]))";
  const Json opened = api.open({{"game", "connect4"}, {"text", file}, {"name", "a.sgf"}});
  EXPECT_EQ(opened["number"], 2);
  EXPECT_EQ(opened["games"][1], "A (Black) against B (White), W+R");
  EXPECT_EQ(opened["comments"], Json::parse(R"([{"line": 0, "at": 1, "text": "hm"}])"));
  EXPECT_THAT(opened["warnings"].dump(), testing::HasSubstr("game 1: GM is"));
  const auto saved = [&](const char* moves) {
    return api
        .save({{"game", "go"}, {"moves", moves}, {"record", opened}, {"format", "sgf"}})["text"]
        .get<std::string>();
  };
  EXPECT_THAT(saved("e5 c7"), testing::HasSubstr("PB[A]PW[B]RE[W+R];B[ee]C[hm](;W[cc])(;W[gg]))"));
  EXPECT_THAT(
      saved("e5 g3"),
      testing::HasSubstr("PW[B];B[ee]C[hm](;W[gg])(;W[cc]C[Result: white wins by resignation]))"));
  EXPECT_REFUSED(
      api.open({{"game", "neutron"}, {"text", bytes_of(test_data("run.v1/metrics.jsonl"))}}),
      "it is no game");
}

TEST(Api, ADeletedCheckpointGivesWayToTheRunsBest) {
  Api api(Catalogue(test_data(""), {}, {}), {.given_seed = 1});
  const Json answer = api.analysis(
      {{"game", "neutron"}, {"player", "run run.v1"}, {"checkpoint", 77}, {"sims", 5}});
  EXPECT_TRUE(answer["reply"].is_string());
  EXPECT_THAT(answer["warnings"].dump(), testing::HasSubstr("no longer has generation 77"));
}

TEST(Api, GivesTheRulesInForceWithAPicture) {
  Api api(Catalogue("none", {}, {}), {.given_seed = 1});
  const auto rules = [&](const std::string& game) {
    return api.catalogue({{"game", game}})["rules"].get<std::string>();
  };
  EXPECT_THAT(rules("neutron"), testing::HasSubstr("all your pawns on your home row"));
  EXPECT_THAT(rules("bobail"), testing::Not(testing::HasSubstr("all your pawns")));
  EXPECT_THAT(rules("bobail:full_row=loses"), testing::HasSubstr("all your pawns"));
  EXPECT_THAT(rules("go:komi=5.5"), testing::HasSubstr("White adds 5.5"));
  for (const GameType& type : built_in_games()) {
    EXPECT_FALSE(api.catalogue({{"game", type.info.name}})["picture"]["view"]["played"].empty());
  }
}

TEST(Api, OpensWhatItSavesAndWhatPeoplePaste) {
  Api api(Catalogue("none", {}, {}), {.given_seed = 1});
  const auto open = [&](const std::string& text) {
    return api.open({{"game", "connect4"}, {"text", text}});
  };
  const Json game{{"game", "othello"}, {"moves", {"f5", "d6"}}};
  for (const char* format : {"jsonl", "sgf"}) {
    Json request = game;
    request["format"] = format;
    const std::string text = api.save(request)["text"];
    EXPECT_EQ(open(text + text)["moves"], game["moves"]);
  }
  EXPECT_EQ(open(game.dump(2))["game"], "othello");
  for (const std::string& text :
       {std::string("1. 4\r\n2. 5"), std::string("45"), std::string("[4, 5]"),
        std::string("\xFF\xFE"
                    "4\0 \0"
                    "5\0",
                    8)}) {
    EXPECT_EQ(open(text)["moves"], Json({"4", "5"})) << text;
  }
  EXPECT_REFUSED(open("4 9"), "step 2");
}

TEST(Api, ALevelIsWeakerThanTheNext) {
  const Game& game = find_game("connect4");
  const std::vector<ListedPlayer> players = Catalogue("none", {}, {}).players(game);
  MatchPlan plan{.game = &game};
  for (const ListedPlayer& player : players) {
    if (player.id.starts_with("level ")) plan.enter(player.load(), {});
  }
  plan.pairings = {{0, 1, 60}, {1, 2, 60}, {2, 3, 60}};
  plan.draw_openings(State(game), {OpeningKind::Random});
  for (const Tally& tally : play_matches(plan, [](const MatchGame&) { return true; }))
    EXPECT_LT(tally.score(), 0.45);
}

TEST(Guard, AdmitsOnlyItsOwnPage) {
  for (const std::string host :
       {"localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:80", "[::1]", "box:9"}) {
    EXPECT_EQ(foreign_request(host, "http://" + host, "Box"), std::nullopt);
    EXPECT_EQ(foreign_request(host, std::nullopt, "Box"), std::nullopt);
  }
  for (const char* host :
       {"", "other.example", "localhost.example:8080", "127.0.0.1.example", "[x]"}) {
    EXPECT_TRUE(foreign_request(host, std::nullopt, "127.0.0.1")) << host;
  }
  for (const char* origin : {"null", "", "http://localhost:9", "http://localhost:8080.example"}) {
    EXPECT_TRUE(foreign_request("localhost:8080", origin, "127.0.0.1")) << origin;
  }
}

TEST(Catalogue, ReadsAModelOnlyWhenItIsUsed) {
  const TempFolder runs;
  create_directory(runs / "a");
  std::string bytes = bytes_of(test_data("run.v1/best.safetensors"));
  bytes.back() ^= 1;
  runs.write("a/best.safetensors", bytes);
  const std::vector<ListedPlayer> players =
      Catalogue(runs.path(), {}, {}).players(find_game("neutron"));
  const auto damaged = std::ranges::find(players, "run a", &ListedPlayer::id);
  ASSERT_NE(damaged, players.end());
  EXPECT_REFUSED(damaged->load(), "checksum");
}

TEST(Catalogue, TheStrongestModelsMatchesHaveAClock) {
  const TempFolder cache;
  ::setenv("ORBITAL_CACHE", cache.path().c_str(), 1);
  EXPECT_EQ(find_best_model(test_data(""), find_game("neutron"), {}, 0).name, "the shipped model");
  EXPECT_TRUE(is_empty(cache.path())) << "no verdict is reached, so none is remembered";
  find_best_model(test_data(""), find_game("neutron"), {});
  EXPECT_FALSE(is_empty(cache.path()));
}

TEST(Api, TakesOnlyListedPlayersAndBoundedEffort) {
  Api api(Catalogue(test_data(""), {}, {}), {.given_seed = 1});
  const auto ask = [&](const std::string& player, const Json& sims, const char* game = "neutron") {
    return api.analysis({{"game", game}, {"player", player}, {"sims", sims}});
  };
  EXPECT_EQ(ask("run run.v1", 30)["simulations"], 30);
  for (const std::string& player : {test_data("run.v1").string(), std::string("run ../data/run.v1"),
                                    std::string("ugi:cmd=true"), std::string("mcts:sims=9")}) {
    EXPECT_REFUSED(ask(player, 30), "not among the players");
  }
  EXPECT_REFUSED(ask("run run.v1", 30, "atoms"), "not among the players");
  EXPECT_REFUSED(ask("perfect", 30, "connect4"), "not among the players");
  for (const Json& sims : {Json(1e9), Json(0), Json("many")}) {
    EXPECT_REFUSED(ask("mcts", sims), "sims must be");
  }
  EXPECT_REFUSED(api.position(Json::array()), "needs 'game'");
  EXPECT_EQ(api.report("../data/run.v1"), std::nullopt);
}

TEST(Api, StopsAtAnIllegalStepOnlyIfAsked) {
  Api api(Catalogue("none", {}, {}), {.given_seed = 1});
  const auto position = [&](bool is_lenient) {
    return api.position({{"game", "connect4"},
                         {"moves", Json::array({"4", "9"})},
                         {"as_far_as_legal", is_lenient}});
  };
  EXPECT_EQ(position(true)["played"].size(), 1);
  EXPECT_REFUSED(position(false), "step 2");
}

}  // namespace
}  // namespace orbital
