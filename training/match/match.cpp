#include "training/match/match.hpp"

#include <algorithm>
#include <queue>
#include <unordered_set>

#include "core/support/log.hpp"
#include "core/support/parallel.hpp"
#include "training/match/summary.hpp"

namespace orbital {
namespace {

/// One game of one pairing.
struct Fixture {
  int pairing;
  std::int64_t round;

  bool swaps_colours() const { return round % 2 == 1; }
};

/// Deals out the games by pairs, always from the pairing that is least far along.
class Schedule {
 public:
  Schedule(const std::vector<Pairing>& pairings, Share share)
      : pairings_(pairings), share_(share), dealt_(pairings.size()) {
    for (int i = 0; i < std::ssize(pairings); ++i) enqueue(i);
  }

  /// The game with its number in the order of play.
  std::optional<std::pair<std::int64_t, Fixture>> next() {
    const std::scoped_lock lock(mutex_);
    if (queue_.empty()) return std::nullopt;
    const int pairing = queue_.top().second;
    queue_.pop();
    const Fixture fixture{pairing, dealt_[pairing]++};
    enqueue(pairing);
    return std::pair(number_++, fixture);
  }

  void cancel() {
    const std::scoped_lock lock(mutex_);
    queue_ = {};
  }

 private:
  using Place = std::pair<double, int>;

  void enqueue(int pairing) {
    const std::int64_t games = pairings_[pairing].games;
    while (!share_.holds(dealt_[pairing] / 2)) dealt_[pairing] += 2;
    const std::int64_t pairs_done = dealt_[pairing] / 2;
    if (dealt_[pairing] < games) {
      queue_.emplace(static_cast<double>(pairs_done) / static_cast<double>(games), pairing);
    }
  }

  const std::vector<Pairing>& pairings_;
  Share share_;
  std::mutex mutex_;
  std::vector<std::int64_t> dealt_;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> queue_;
  std::int64_t number_ = 0;
};

class Scorer {
 public:
  explicit Scorer(const std::vector<Pairing>& pairings) : open_pairs_(pairings.size()) {
    for (const Pairing& pairing : pairings) tallies_.push_back({pairing.first, pairing.second});
  }

  void add(Fixture fixture, const PlayedGame& game) {
    Tally& tally = tallies_[fixture.pairing];
    OpenPair& pair = open_pairs_[fixture.pairing];
    int as_black = Tally::kUnplayed;
    if (fixture.swaps_colours()) {
      --tally.pairs[pair.as_white][Tally::kUnplayed];
      tally.copies[pair.as_white][Tally::kUnplayed] -= pair.is_copy ? 1 : 0;
      as_black = game.result.value_for(Side::Black) + 1;
    } else {
      pair = {game.result.value_for(Side::White) + 1, static_cast<std::uint64_t>(fixture.pairing)};
    }
    pair.hash = derive_seed(pair.hash, fingerprint(game.state));
    pair.is_copy = !seen_.insert(pair.hash).second;
    ++tally.pairs[pair.as_white][as_black];
    tally.copies[pair.as_white][as_black] += pair.is_copy ? 1 : 0;
  }

  const std::vector<Tally>& tallies() const { return tallies_; }

 private:
  std::vector<Tally> tallies_;
  /// A pairing's current pair, as far as it is played.
  struct OpenPair {
    int as_white = 0;
    std::uint64_t hash = 0;
    bool is_copy = false;
  };
  std::vector<OpenPair> open_pairs_;
  std::unordered_set<std::uint64_t> seen_;
};

MatchGame play_fixture(const MatchPlan& plan, Fixture fixture,
                       std::vector<std::unique_ptr<Player>>& players) {
  const Pairing& pairing = plan.pairings[fixture.pairing];
  const int white = fixture.swaps_colours() ? pairing.second : pairing.first;
  const int black = pairing.first + pairing.second - white;
  for (const int entrant : {white, black}) {
    if (!players[entrant]) players[entrant] = plan.entrants[entrant].create();
  }
  const Opening& opening = plan.openings[fixture.round / 2 % plan.openings.size()];
  return {white, black,
          play_game(opening.state(*plan.game), *players[white], *players[black],
                    derive_seed(plan.seed, fixture.pairing, fixture.round))};
}

}  // namespace

PlayedGame play_game(State start, Player& white, Player& black, std::uint64_t seed) {
  PlayedGame game{std::move(start), {}};
  white.new_game(derive_seed(seed, Side::White));
  black.new_game(derive_seed(seed, Side::Black));
  while (!game.state.finished()) {
    const Side mover = game.state.to_move();
    Player& player = mover == Side::White ? white : black;
    const std::int64_t before = player.simulations();
    try {
      game.state.play(player.choose(game.state));
    } catch (const Forfeit& forfeit) {
      warn(std::string(forfeit.what()) + "; it forfeits the game");
      game.result = Result::win(opponent(mover), "forfeit");
      return game;
    }
    game.simulations += player.simulations() - before;
  }
  game.result = *game.state.result();
  return game;
}

void MatchPlan::pair_all(std::int64_t games) {
  for (int first = 0; first < std::ssize(entrants); ++first) {
    for (int second = first + 1; second < std::ssize(entrants); ++second) {
      pairings.push_back({first, second, games});
    }
  }
}

void MatchPlan::draw_openings(const State& start, std::int64_t most) {
  const std::int64_t pairs = (std::ranges::max(pairings, {}, &Pairing::games).games + 1) / 2;
  openings = random_openings(start, static_cast<int>(std::min({pairs, most, kMostOpenings})), seed);
}

std::int64_t MatchPlan::games() const {
  std::int64_t total = 0;
  for (const Pairing& pairing : pairings) total += pairing.games;
  return total;
}

std::vector<Tally> play_matches(const MatchPlan& plan, const MatchObserver& observer) {
  Schedule schedule(plan.pairings, plan.share);
  Scorer scorer(plan.pairings);
  bool goes_on = true;
  InOrder<std::pair<Fixture, MatchGame>> finished([&](std::pair<Fixture, MatchGame> next) {
    if (!goes_on) return;
    scorer.add(next.first, next.second.played);
    next.second.tallies = scorer.tallies();
    goes_on = observer(next.second);
    if (!goes_on) schedule.cancel();
  });
  const auto play = [&](int /*worker*/) {
    std::vector<std::unique_ptr<Player>> players(plan.entrants.size());
    while (const auto next = schedule.next()) {
      finished.put(next->first, {next->second, play_fixture(plan, next->second, players)});
    }
  };
  run_workers(plan.threads, play, [&] { schedule.cancel(); });
  return scorer.tallies();
}

}  // namespace orbital
