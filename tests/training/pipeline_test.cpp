#include <chrono>
#include <mutex>
#include <numeric>
#include <thread>

#include "search/mcts/cache.hpp"
#include "search/players/baselines.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"
#include "training/arena/match.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

constexpr int kWidth = 32;

/// Takes one batch at a time, and a while for each.
class Device {
 public:
  EvaluatorFactory evaluators() {
    return [this] { return std::make_unique<Port>(*this); };
  }
  double fullness() const {
    return std::reduce(sizes.begin(), sizes.end(), 0.0) / kWidth /
           static_cast<double>(sizes.size());
  }

  std::vector<int> sizes;
  std::size_t fails_at = SIZE_MAX;

 private:
  class Port final : public Evaluator {
   public:
    explicit Port(Device& device) : device_(device) {}
    void evaluate(std::span<Query* const> queries) override {
      const std::scoped_lock lock(device_.mutex_);
      if (device_.sizes.size() == device_.fails_at) throw InputError("the device failed");
      device_.sizes.push_back(static_cast<int>(queries.size()));
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      FakeEvaluator(noisy_value).evaluate(queries);
    }
    Batching batching() const override { return {kWidth, 1}; }

   private:
    Device& device_;
  };

  std::mutex mutex_;
};

SearchSetup on(Device& device) {
  SearchSetup setup = fake_setup(Selection::Gumbel, 8);
  setup.evaluators = device.evaluators();
  setup.is_pipelined = true;
  return setup;
}

std::string samples_of(SearchSetup setup, int threads) {
  setup.settings.noise = true;
  const SelfPlayPlan plan{
      .games = 400, .threads = threads, .opening_steps = 4, .opening_redraws = 2, .explore = 0.05};
  return play_for_samples(find_game("connect4"), setup, plan, 0.8, [](double) {})
      .samples.to_bytes();
}

TEST(Pipeline, FillsItsBatchesAndPlaysTheGamesOfOneAtATime) {
  const std::string alone = samples_of(fake_setup(Selection::Gumbel, 8), 1);
  for (const int threads : {1, 3}) {
    Device device;
    EXPECT_TRUE(samples_of(on(device), threads) == alone);
    EXPECT_EQ(std::ranges::max(device.sizes), kWidth);
    EXPECT_GT(device.fullness(), 0.85);
  }
}

TEST(Pipeline, GivesNoPlaceInABatchToWhatTheCacheKnows) {
  Device device;
  SearchSetup setup = on(device);
  setup.evaluators = with_cache(setup.evaluators, 4 * kMegabyte);
  samples_of(setup, 2);
  EXPECT_GT(device.fullness(), 0.8);
}

TEST(Pipeline, PassesOnTheFailureOfItsDevice) {
  Device device;
  device.fails_at = 20;
  EXPECT_REFUSED(samples_of(on(device), 2), "the device failed");
}

TEST(Pipeline, BatchesATournamentForEachEntrantAndChangesNoGame) {
  std::array<Device, 2> devices;
  const auto games = [&](bool is_batched) {
    MatchPlan plan{.game = &find_game("connect4"), .threads = 2};
    for (Device& device : devices) {
      const SearchSetup setup = is_batched ? on(device) : fake_setup(Selection::Gumbel, 8);
      plan.entrants.push_back({"", [setup] { return std::make_unique<Searcher>(setup); }, nullptr,
                               is_batched ? setup.evaluators : nullptr, 1000});
    }
    plan.entrants.push_back({"", make_greedy_player, nullptr, nullptr, 1000});
    plan.pair_all(200);
    plan.draw_openings(State(*plan.game));
    std::vector<std::uint64_t> played;
    play_matches(plan, [&](const MatchGame& game) {
      played.push_back(game.scored.fingerprint);
      return true;
    });
    return played;
  };
  EXPECT_EQ(games(true), games(false));
  for (const Device& device : devices) EXPECT_GT(device.fullness(), 0.6);
}

}  // namespace
}  // namespace orbital
