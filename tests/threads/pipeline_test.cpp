#include <mutex>
#include <numeric>

#include "search/mcts/evaluators.hpp"
#include "search/players/baselines.hpp"
#include "tests/support/evaluators.hpp"
#include "tests/support/helpers.hpp"
#include "training/arena/match.hpp"
#include "training/selfplay/sampled_games.hpp"

namespace orbital {
namespace {

constexpr int kWidth = 32;

/// Takes one batch at a time, and notes its size.
class Device {
 public:
  EvaluatorFactory evaluators() {
    return [this] { return std::make_unique<Port>(*this); };
  }
  int queries() const { return std::reduce(sizes.begin(), sizes.end()); }

  /// A batch leaves before it is full only if every game that is left waits in it. So, however the
  /// threads take their turns, batches are full until the last games, and then only shrink.
  void expect_full_until_the_last_games() const {
    EXPECT_EQ(sizes.front(), kWidth);
    EXPECT_TRUE(std::ranges::is_sorted(sizes, std::greater()));
  }

  EvaluatorFactory answers = fake_setup(Selection::Gumbel, 8).evaluators;
  std::vector<int> sizes;
  std::size_t fails_at = SIZE_MAX;

 private:
  class Port final : public Evaluator {
   public:
    explicit Port(Device& device) : device_(device), answers_(device.answers()) {}
    void evaluate(std::span<Query* const> queries) override {
      const std::scoped_lock lock(device_.mutex_);
      if (device_.sizes.size() == device_.fails_at) throw InputError("the device failed");
      device_.sizes.push_back(static_cast<int>(queries.size()));
      answers_->evaluate(queries);
    }
    bool recall(Query& query) override { return answers_->recall(query); }
    Batching batching() const override { return {kWidth, 1}; }

   private:
    Device& device_;
    std::unique_ptr<Evaluator> answers_;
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
    device.expect_full_until_the_last_games();
  }
}

TEST(Pipeline, GivesNoPlaceInABatchToWhatTheCacheKnows) {
  Device device;
  device.answers = with_cache(device.answers, 64 * kMegabyte);
  samples_of(on(device), 2);
  device.expect_full_until_the_last_games();
  // The same games again ask only for what the cache has had to drop.
  const int first = device.queries();
  samples_of(on(device), 2);
  EXPECT_LT(device.queries() - first, first / 4);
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
  // A batch that is not full leaves only among the last 62 games, which ask far less than this.
  for (const Device& device : devices)
    EXPECT_GT(kWidth * std::ranges::count(device.sizes, kWidth), 0.6 * device.queries());
}

}  // namespace
}  // namespace orbital
