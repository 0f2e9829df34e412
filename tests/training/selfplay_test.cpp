#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "core/support/parallel.hpp"
#include "nn/inference/calibration.hpp"
#include "search/players/baselines.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"
#include "training/arena/openings.hpp"
#include "training/data/replay.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

Samples played(const Game& game, int threads, int batch) {
  SearchSetup setup = fake_setup(Selection::Gumbel, 12, noisy_value, batch);
  setup.settings.noise = true;
  Samples samples(game.layout());
  InOrder<SelfPlayGame> in_order([&](SelfPlayGame one) { samples.add_game(std::move(one), 0.7F); });
  self_play(State(game), setup,
            {.games = 30,
             .seed = 5,
             .threads = threads,
             .opening_steps = 6,
             .opening_redraws = 2,
             .explore = 0.1,
             .restarts = 0.5},
            [&](std::int64_t number, SelfPlayGame one) { in_order.put(number, std::move(one)); });
  return samples;
}

TEST(SelfPlay, DependsOnNeitherThreadsNorBatches) {
  const Game& game = find_game("neutron");
  const Samples alone = played(game, 1, 1);
  EXPECT_GT(alone.size(), 100);
  EXPECT_TRUE(played(game, 3, 1).to_bytes() == alone.to_bytes());
  EXPECT_TRUE(played(game, 2, 8).to_bytes() == alone.to_bytes());
}

/// Random weights give values so alike that the steps alone would hide a mix-up of answers.
bool are_alike(const SelfPlayGame& a, const SelfPlayGame& b) {
  const auto value = [](const StepTargets& step) {
    return step.value.value_or(WhiteWdl{}).value();
  };
  return played_actions(a.state) == played_actions(b.state) &&
         std::ranges::equal(
             a.targets, b.targets, [](float x, float y) { return std::abs(x - y) < 1e-4; }, value,
             value);
}

TEST(SelfPlay, ANetworkInBatchesGivesTheGamesOfOneAtATime) {
  const auto model = std::make_shared<Model>(calibrated_random_model(
      find_game("gadis:rim=WW..BB..,max_turns=12"), {NetworkKind::Conv, 1, 8}, 1));
  // LibTorch may round otherwise in a batch, which can tip a close choice.
  for (const auto& [backend, fewest_alike] :
       {std::pair{BackendKind::Int8, 24}, {BackendKind::Torch, 22}}) {
    const SearchSetup setup = selfplay_setup({.sims = 8, .backend = backend}, model, {});
    std::map<std::int64_t, SelfPlayGame> batched;
    self_play(State(*model->game), setup, {.games = 24},
              [&](std::int64_t number, const SelfPlayGame& one) { batched.emplace(number, one); });
    int alike = 0;
    for (int number = 0; number < 24; ++number) {
      self_play(State(*model->game), selfplay_setup({.sims = 8, .backend = backend}, model, {}),
                {.games = 24, .share = {number, 24}}, [&](std::int64_t, const SelfPlayGame& one) {
                  alike += are_alike(one, batched.at(number)) ? 1 : 0;
                });
    }
    EXPECT_GE(alike, fewest_alike);
    EXPECT_FALSE(are_alike(batched.at(0), batched.at(1)));
  }
}

TEST(SelfPlay, ARanksThreadTakesOnlyItsShareOfThatRanksGames) {
  class Counter final : public Evaluator {
   public:
    explicit Counter(std::atomic<bool>& took_more) : took_more_(took_more) {}
    void evaluate(std::span<Query* const> queries) override {
      if (queries.size() > 2) took_more_ = true;
      FakeEvaluator(noisy_value).evaluate(queries);
    }
    Batching batching() const override { return {16, 1}; }

   private:
    std::atomic<bool>& took_more_;
  };
  std::atomic<bool> took_more = false;
  SearchSetup setup = fake_setup(Selection::Gumbel, 4);
  setup.evaluators = [&] { return std::make_unique<Counter>(took_more); };
  self_play(state_of("connect4"), setup, {.games = 32, .threads = 2, .share = {0, 8}},
            [](std::int64_t, const SelfPlayGame&) {});
  EXPECT_FALSE(took_more);
}

TEST(SelfPlay, DrawsDecidedOpeningsAgainAndKeepsTheirLength) {
  const State start = state_of("connect4");
  const Action even = start.legal_actions()[2];
  const SearchSetup setup = fake_setup(Selection::Gumbel, 4, [&](const State& state) {
    const bool began_evenly = state.steps() > 0 && state.action_at(0) == even;
    return began_evenly ? WhiteWdl{0.6F, 0, 0.4F} : WhiteWdl{0.05F, 0, 0.95F};
  });
  const auto share_of_even = [&](int redraws) {
    constexpr int kGames = 600;
    double openings = 0;
    double even_ones = 0;
    self_play(start, setup,
              {.games = kGames, .seed = 5, .opening_steps = 1, .opening_redraws = redraws},
              [&](std::int64_t /*number*/, const SelfPlayGame& one) {
                EXPECT_EQ(std::ssize(one.targets), one.state.steps());
                if (!one.targets.front().policy.empty()) return;
                ++openings;
                even_ones += one.state.action_at(0) == even ? 1 : 0;
              });
    EXPECT_NEAR(openings / kGames, 0.5, 0.06);
    return even_ones / openings;
  };
  EXPECT_NEAR(share_of_even(0), 1 / 7.0, 0.06);
  EXPECT_NEAR(share_of_even(3), 1 - std::pow(6 / 7.0, 4), 0.08);
  EXPECT_EQ(share_of_even(200), 1);
}

TEST(SelfPlay, RestartsNearWhereTheEvaluatorWasWrong) {
  constexpr int kGames = 200;
  // A single simulation sees only the next position, so the values are off at steps 5 and 6 alone,
  // until the end is in sight. On this board that is far away.
  const SearchSetup setup = fake_setup(Selection::Gumbel, 1, [](const State& state) {
    return state.steps() == 6 ? WhiteWdl{1, 0, 0} : WhiteWdl{0.5F, 0, 0.5F};
  });
  const Game& game = find_game("othello");
  std::map<std::ptrdiff_t, int> by_first_step;
  self_play(State(game), setup, {.games = kGames, .restarts = 0.5},
            [&](std::int64_t /*number*/, const SelfPlayGame& one) {
              if (one.restarts.empty()) return;
              const SelfPlayGame& restart = one.restarts.front();
              const auto is_searched = [](const StepTargets& step) { return !step.policy.empty(); };
              const auto shared =
                  std::ranges::find_if(restart.targets, is_searched) - restart.targets.begin();
              ++by_first_step[shared];
              EXPECT_TRUE(restart.state.finished());
              EXPECT_EQ(std::ssize(restart.targets), restart.state.steps());
              for (int step = 0; step < shared; ++step)
                EXPECT_EQ(restart.state.action_at(step), one.state.action_at(step));
            });
  int all = 0;
  int near = 0;
  for (const auto& [step, count] : by_first_step) {
    all += count;
    near += step >= 3 && step <= 6 ? count : 0;
  }
  EXPECT_NEAR(all, kGames / 2.0, 25);
  // By chance it would be one in fifteen.
  EXPECT_GT(near, all / 4);
}

TEST(Samples, ValueTargetsKeepTheirSignAndStopAtARandomStep) {
  // Black steps twice, then White twice and wins.
  const State game = state_of("neutron", "", "a1-a4 c3-a3 e5-e2 a3-a1");
  ASSERT_EQ(game.result()->winner, Side::White);
  SelfPlayGame one{game, {}};
  for (State state(game.game()); state.steps() < game.steps();
       state.play(game.action_at(state.steps()))) {
    one.targets.push_back({std::vector<float>(state.legal_actions().size(), 0.1F),
                           WhiteWdl::certain(0), state.steps() == 0});
  }
  Samples samples(game.game().layout());
  samples.add_game(one, 0.5F);
  std::vector<float> last_first(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) last_first[i] = samples.value(i).value();
  EXPECT_THAT(last_first, testing::ElementsAre(0.5, -0.25, -0.125, 0));
}

TEST(Samples, ValueTargetsAreTheLambdaReturn) {
  const State game = state_of("connect4", "", "1 2 1 2 1 2 1");
  SelfPlayGame one{game, std::vector<StepTargets>(3)};
  const std::vector<float> policy(7, 1 / 7.0F);
  one.targets.push_back({policy, WhiteWdl{0.2F, 0.3F, 0.5F}});
  one.targets.emplace_back();  // A step that was not searched passes the target on.
  one.targets.push_back({policy, WhiteWdl{0.5F, 0.5F, 0}});
  one.targets.push_back({policy, WhiteWdl{0.6F, 0.1F, 0.3F}});
  Samples samples(game.game().layout());
  samples.add_game(one, 0.8F);
  std::vector<float> last_first;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    last_first.insert(last_first.end(),
                      {samples.value(i).win, samples.value(i).draw, samples.value(i).loss});
  }
  // 0.2 of the step's value and 0.8 of the next target, for White, Black and Black.
  EXPECT_THAT(last_first,
              testing::Pointwise(testing::FloatNear(1e-6F), {0.92F, 0.02F, 0.06F, 0.048F, 0.116F,
                                                             0.836F, 0.1384F, 0.1528F, 0.7088F}));
}

TEST(Samples, HoldTheMoversMarginAndCells) {
  // Black ends with 15 points to White's 10.
  const State game =
      state_of("go:size=5,komi=0", "..bw./..bw./..bw./..bw./..bw. b play", "pass pass");
  const std::vector<float> policy(16, 1 / 16.0F);
  Samples made(game.game().layout());
  made.add_game({game, {{policy, WhiteWdl{}, false, 0.4F}, {policy, WhiteWdl{}, false, 0}}}, 0.5F);
  const Samples samples = Samples::from_bytes(made.to_bytes(), game.game().layout());
  EXPECT_FLOAT_EQ(samples.margin(0), -0.1F);
  EXPECT_FLOAT_EQ(samples.margin(1), -0.15F);
  EXPECT_EQ(samples.cell_targets(0).words()[0], 0b11000'11000'11000'11000'11000U);
  EXPECT_EQ(samples.cell_targets(1).words()[0], 0b00111'00111'00111'00111'00111U);

  ReplayWindow replay(game.game());
  replay.add(samples);
  for (int seed = 0; seed < 40; ++seed) {
    std::vector<float> input(game.game().layout().inputs());
    std::vector<float> unread(26);
    std::vector<float> cells(25);
    Example example;
    replay.batch(seed, 0).fill(0, example);
    example.write({input, unread, unread, unread, {}, cells});
    constexpr int kOwnArea = 11;
    EXPECT_THAT(cells, testing::ElementsAreArray(&input[kOwnArea * 25], 25));
  }
}

TEST(SelfPlay, HurriesOnlyThroughDecidedGames) {
  const auto share_learned = [](WhiteWdl value) {
    double steps = 0;
    double learned = 0;
    self_play(
        State(find_game("go:size=5")),
        fake_setup(Selection::Gumbel, 8, [=](const State&) { return value; }),
        {.games = 20, .decided_share = 0.25}, [&](std::int64_t, const SelfPlayGame& one) {
          for (const StepTargets& step : std::span(one.targets)
                                             .first(std::min<std::size_t>(12, one.targets.size()))
                                             .subspan(1)) {
            ++steps;
            learned += step.policy.empty() ? 0 : 1;
          }
        });
    return learned / steps;
  };
  EXPECT_GT(share_learned({0.5F, 0, 0.5F}), 0.95);
  EXPECT_NEAR(share_learned({1, 0, 0}), 0.25, 0.12);
}

TEST(Samples, RoundTripOrAreRefused) {
  const Game& game = find_game("connect4");
  std::string bytes = played(game, 1, 1).to_bytes();
  EXPECT_TRUE(Samples::from_bytes(bytes, game.layout()).to_bytes() == bytes);
  EXPECT_REFUSED(Samples::from_bytes(bytes, find_game("neutron").layout()), "another game");
  EXPECT_REFUSED(Samples::from_bytes(bytes.substr(0, bytes.size() - 1), game.layout()), "damaged");
  bytes[24] ^= 1;
  EXPECT_REFUSED(Samples::from_bytes(bytes, game.layout()), "damaged");
}

TEST(Replay, TurnsTheInputAndTheTargetsTogether) {
  const Game& game = find_game("connect4");
  ReplayWindow replay(game);
  replay.add(played(game, 1, 1));
  std::vector<float> by_column(7);
  for (int seed = 0; seed < 2000; ++seed) {
    std::vector<float> input(game.layout().inputs());
    std::vector<float> legal(42);
    std::vector<float> policy(42);
    std::vector<float> wdl(3);
    Example example;
    replay.batch(seed, 0).fill(0, example);
    example.write({input, legal, policy, wdl});
    ASSERT_EQ(legal, std::vector(&input[2 * 42], &input[3 * 42]))
        << "plane 2 holds the playable cells";
    ASSERT_NEAR(std::inner_product(policy.begin(), policy.end(), legal.begin(), 0.0), 1, 1e-3);
    ASSERT_NEAR(wdl[0] + wdl[1] + wdl[2], 1, 1e-4);
    for (int cell = 0; cell < 42; ++cell) by_column[cell % 7] += input[cell];
  }
  for (int column = 0; column < 3; ++column)
    EXPECT_NEAR(by_column[column] / by_column[6 - column], 1, 0.1);
}

TEST(Replay, DropsWholeGenerationsOldestFirst) {
  const Game& game = find_game("connect4");
  const Samples generation = played(game, 1, 1);
  ReplayWindow replay(game);
  for (int i = 0; i < 4; ++i) replay.add(generation);
  replay.shrink_to(generation.size() + 1);
  EXPECT_EQ(replay.size(), 2 * generation.size());
  replay.shrink_to(1);
  EXPECT_EQ(replay.generations(), 1);
}

TEST(Openings, AreDifferentUndecidedAndAsShortAsTheyCanBe) {
  for (const auto& [count, turns] : std::map<int, int>{{1, 0}, {7, 1}, {20, 2}, {50, 3}}) {
    const std::vector<Opening> openings = random_openings(state_of("connect4"), count, 1);
    std::set<std::string> positions;
    for (const Opening& opening : openings)
      positions.insert(opening.state(find_game("connect4")).text());
    EXPECT_EQ(positions.size(), count);
    EXPECT_EQ(openings.back().actions.size(), turns);
  }
  for (const Opening& opening : random_openings(state_of("neutron"), 50, 1)) {
    State state = opening.state(find_game("neutron"));
    EXPECT_EQ(forced_outcome(state, 3), 0) << state.text();
  }
}

}  // namespace
}  // namespace orbital
