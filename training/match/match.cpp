#include "training/match/match.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "training/match/doubt.hpp"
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
  explicit Schedule(const std::vector<Pairing>& pairings) : pairings_(pairings) {
    for (const Pairing& pairing : pairings) dealt_.push_back(pairing.played);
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
    while (!pairings_[pairing].share.holds(dealt_[pairing] / 2)) dealt_[pairing] += 2;
    const std::int64_t pairs_done = dealt_[pairing] / 2;
    if (dealt_[pairing] < games) {
      queue_.emplace(static_cast<double>(pairs_done) / static_cast<double>(games), pairing);
    }
  }

  const std::vector<Pairing>& pairings_;
  std::mutex mutex_;
  std::vector<std::int64_t> dealt_;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> queue_;
  std::int64_t number_ = 0;
};

MatchGame play_fixture(const MatchPlan& plan, Fixture fixture,
                       std::vector<std::unique_ptr<Player>>& players) {
  const Pairing& pairing = plan.pairings[fixture.pairing];
  const int white = fixture.swaps_colours() ? pairing.second : pairing.first;
  const int black = pairing.first + pairing.second - white;
  for (const int entrant : {white, black}) {
    if (!players[entrant]) players[entrant] = plan.entrants[entrant].create();
  }
  const bool ends_begun_pair = fixture.round == pairing.played && pairing.begun;
  const Opening& opening = ends_begun_pair
                               ? *pairing.begun
                               : (*pairing.openings)[fixture.round / 2 % pairing.openings->size()];
  // Numbered so that a further entrant changes no other pairing's games.
  const auto [low, high] = std::minmax(pairing.first, pairing.second);
  PlayedGame played = play_game(opening.state(*plan.game), *players[white], *players[black],
                                derive_seed(plan.seed, high * (high - 1) / 2 + low, fixture.round));
  const ScoredGame scored{white, black, played.result.value_for(Side::White),
                          fingerprint(played.state)};
  return {fixture.pairing, fixture.round, static_cast<int>(opening.actions.size()), scored,
          std::move(played)};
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
      game.result = forfeit.concede_to(opponent(mover));
      return game;
    }
    game.simulations += player.simulations() - before;
  }
  game.result = *game.state.result();
  return game;
}

void MatchPlan::enter(const PlayerSpec& spec, const Resources& resources) {
  entrants.push_back({spec.name, player_factory(spec, *game, resources), spec.model});
}

void MatchPlan::pair_all(std::int64_t games) {
  for (int first = 0; first < std::ssize(entrants); ++first) {
    for (int second = first + 1; second < std::ssize(entrants); ++second) {
      pairings.push_back({first, second, games});
    }
  }
}

void MatchPlan::draw_openings(const State& start, const OpeningSource& source, std::int64_t most,
                              std::optional<double> seconds) {
  // Both players have the same say in their openings, or neither has one.
  std::map<Judges, std::vector<Pairing*>> by_judges;
  for (Pairing& pairing : pairings) {
    if (pairing.played >= pairing.games) continue;
    const Judges both{entrants[pairing.first].model, entrants[pairing.second].model};
    by_judges[source.kind == OpeningKind::Doubt && both[0] && both[1] ? both : Judges{}].push_back(
        &pairing);
  }
  for (const auto& [judges, sharing] : by_judges) {
    const std::int64_t pairs = (std::ranges::max(sharing, {}, &Pairing::games)->games + 1) / 2;
    const auto count = static_cast<int>(std::min({pairs, most, kMostOpenings}));
    const Stopwatch clock;
    const auto is_late = [&] {
      return seconds && clock.seconds() >= *seconds / static_cast<double>(by_judges.size());
    };
    auto openings = std::make_shared<std::vector<Opening>>(source.book);
    if (source.kind == OpeningKind::Random) *openings = random_openings(start, count, seed);
    if (source.kind == OpeningKind::Doubt)
      *openings = openings_in_doubt(start, judges, {count, seed, threads, is_late});
    const bool was_cut_short = source.kind == OpeningKind::Doubt && is_late();
    for (Pairing* pairing : sharing) {
      pairing->openings = openings;
      if (was_cut_short) pairing->games = std::min(pairing->games, 2 * std::ssize(*openings));
    }
  }
}

std::int64_t MatchPlan::games() const {
  std::int64_t total = 0;
  for (const Pairing& pairing : pairings)
    total += std::max<std::int64_t>(0, pairing.games - pairing.played);
  return total;
}

std::vector<Tally> play_matches(const MatchPlan& plan, const MatchObserver& observer) {
  Schedule schedule(plan.pairings);
  Scorer scorer;
  for (const Pairing& pairing : plan.pairings) scorer.introduce(pairing.first, pairing.second);
  bool goes_on = true;
  InOrder<MatchGame> finished([&](const MatchGame& game) {
    if (!goes_on) return;
    scorer.add(game.scored);
    goes_on = observer(game);
    if (!goes_on) schedule.cancel();
  });
  const auto play = [&](int /*worker*/) {
    std::vector<std::unique_ptr<Player>> players(plan.entrants.size());
    while (const auto next = schedule.next()) {
      finished.put(next->first, play_fixture(plan, next->second, players));
    }
  };
  run_workers(plan.threads, play, [&] { schedule.cancel(); });
  return scorer.tallies();
}

}  // namespace orbital
