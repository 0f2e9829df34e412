#include "training/arena/match.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <queue>

#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "search/players/pipeline.hpp"

namespace orbital {
namespace {

struct ScheduledGame {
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

  /// Returns the next game, with its number in the order of play.
  std::optional<std::pair<std::int64_t, ScheduledGame>> next() {
    const std::scoped_lock lock(mutex_);
    if (queue_.empty()) return std::nullopt;
    const int pairing = queue_.top().second;
    queue_.pop();
    const ScheduledGame scheduled{pairing, dealt_[pairing]++};
    enqueue(pairing);
    return std::pair(number_++, scheduled);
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

/// Plays one scheduled game after another, with its own copies of the players.
class MatchActor final : public Actor {
 public:
  MatchActor(const MatchPlan& plan, Schedule& schedule, InOrder<MatchGame>& finished)
      : plan_(&plan), schedule_(schedule), finished_(finished), players_(plan.entrants.size()) {}

  /// Plays on, through further games, until an entrant has a query or the schedule is empty.
  Request next() override {
    for (;;) {
      if (Query* query = game_ ? game_->advance() : nullptr)
        return {query, entrants_[index_of(game_->to_move())]};
      if (game_) finished_.put(number_, end_game());
      const auto scheduled = schedule_.next();
      if (!scheduled) return {};
      number_ = scheduled->first;
      begin_game(scheduled->second);
    }
  }

 private:
  void begin_game(ScheduledGame scheduled) {
    scheduled_ = scheduled;
    const Pairing& pairing = plan_->pairings[scheduled.pairing];
    entrants_ = {pairing.first, pairing.second};
    if (scheduled.swaps_colours()) std::swap(entrants_[0], entrants_[1]);
    for (const int entrant : entrants_) {
      if (!players_[entrant]) players_[entrant] = plan_->entrants[entrant].create();
    }
    const bool ends_begun_pair = scheduled.round == pairing.played && pairing.begun;
    const Opening& opening =
        ends_begun_pair ? *pairing.begun
                        : (*pairing.openings)[scheduled.round / 2 % pairing.openings->size()];
    opening_steps_ = static_cast<int>(opening.actions.size());
    // Pairings are numbered so that a further entrant changes no other pairing's games.
    const auto [low, high] = std::minmax(pairing.first, pairing.second);
    const int number = high * (high - 1) / 2 + low;
    game_.emplace(opening.state(*plan_->game), *players_[entrants_[0]], *players_[entrants_[1]],
                  derive_seed(plan_->seed, number, scheduled.round),
                  derive_seed(dice_seed(plan_->seed), number, scheduled.round / 2));
  }

  MatchGame end_game() {
    PlayedGame played = game_->take_game();
    game_.reset();
    const ScoredGame scored = scored_game(entrants_[0], entrants_[1], played.state, played.result);

    return {scheduled_.pairing, scheduled_.round, opening_steps_, scored, std::move(played)};
  }

  const MatchPlan* plan_;
  Schedule& schedule_;
  InOrder<MatchGame>& finished_;
  std::vector<std::unique_ptr<Player>> players_;
  std::optional<GameUnderWay> game_;
  std::int64_t number_ = 0;
  ScheduledGame scheduled_{};
  std::array<int, 2> entrants_{};  ///< White comes first.
  int opening_steps_ = 0;
};

/// Each entrant has the move in about half of its games, and needs two batches of them.
void play_in_pipeline(const MatchPlan& plan, Schedule& schedule, InOrder<MatchGame>& finished) {
  std::vector<EvaluatorFactory> evaluators;
  std::int64_t wanted = 0;
  for (const Entrant& entrant : plan.entrants) {
    if (evaluators.emplace_back(entrant.device)) wanted += 4 * entrant.device()->batching().games;
  }
  const std::int64_t room =
      std::ranges::min(plan.entrants, {}, &Entrant::most_at_once).most_at_once;
  std::deque<MatchActor> games;
  std::vector<Actor*> actors(
      std::min({wanted, std::max<std::int64_t>(1, room) * plan.threads, plan.games()}));
  for (Actor*& actor : actors) actor = &games.emplace_back(plan, schedule, finished);
  run_pipeline(actors, evaluators, plan.threads);
}

}  // namespace

void MatchPlan::enter(const PlayerSpec& spec, const Resources& resources) {
  constexpr std::int64_t kMostGamesAtOnce = 2048;
  Entrant& entrant = entrants.emplace_back(Entrant{spec.name, {}, spec.model()});
  if (!spec.is<TreeSearch>()) {
    entrant.create = player_factory(spec, *game, resources);
    entrant.most_at_once = spec.is<SimplePlayer>() ? kMostGamesAtOnce : 1;
    return;
  }

  const SearchSetup setup = search_setup(spec, *game, resources);
  entrant.create = [setup] { return std::make_unique<Searcher>(setup); };
  if (setup.is_pipelined) entrant.device = setup.evaluators;
  entrant.most_at_once = std::min(setup.room_for_trees(*game), kMostGamesAtOnce);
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
  // The openings are judged by both players' networks, or by neither.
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
    const auto own_seconds =
        seconds ? std::optional(*seconds / static_cast<double>(by_judges.size())) : std::nullopt;
    const auto is_late = [&] { return clock.has_passed(own_seconds); };
    auto openings = std::make_shared<std::vector<Opening>>(source.book);
    if (source.kind == OpeningKind::Random) *openings = random_openings(start, count, seed);
    if (source.kind == OpeningKind::Doubt) {
      *openings =
          openings_in_doubt(start, judges, {count, seed, threads, is_late},
                            shortlists ? shortlists(judges, count, own_seconds) : Shortlists());
    }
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
  if (std::ranges::any_of(plan.entrants,
                          [](const Entrant& entrant) { return entrant.device != nullptr; })) {
    play_in_pipeline(plan, schedule, finished);
  } else {
    run_workers(
        plan.threads, [&](int /*worker*/) { MatchActor(plan, schedule, finished).next(); },
        [&] { schedule.cancel(); });
  }
  return scorer.tallies();
}

}  // namespace orbital
