#include "training/arena/doubt.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_set>

#include "core/support/parallel.hpp"
#include "nn/checkpoint.hpp"
#include "search/players/baselines.hpp"
#include "training/players/player_spec.hpp"

namespace orbital {
namespace {

// A walk's length is counted in bits: the sum of log2 of the number of legal steps along it. In
// this unit, the same limits suit games with few legal steps and with many.
constexpr double kFewestBits = 15;
constexpr double kFurtherBits = 32;
/// A shorter opening leaves more to the players, so it wins where the doubt is about equal.
constexpr double kLengthPenalty = 0.003;

/// No more walks are drawn once enough candidates for the second stage have this score.
constexpr double kPromising = 0.6;

/// A stage searches the most doubtful candidates of the stage before it.
struct SearchStage {
  std::size_t candidates;
  int simulations;
};

/// The first stage's candidates are one from each walk. Two judges take half as many each.
std::vector<SearchStage> stages_for(std::size_t judges) {
  if (judges == 0) return {{4, 32}};
  if (judges == 1) return {{32, 6}, {6, 24}, {2, 96}};
  return {{16, 6}, {3, 24}, {2, 48}};
}

/// Doubt is the result's variance: 1 if a win and a loss are even, 0 if any result is certain.
template <class Whose>
double doubt_in(Wdl<Whose> wdl) {
  return wdl.win + wdl.loss - wdl.value() * wdl.value();
}

/// Holds one thread's judges. A position's doubt is the least that any of them finds.
class OpeningJudge {
 public:
  OpeningJudge(const State& start, const std::vector<SearchSetup>& setups, bool has_networks)
      : state_(start),
        first_step_(start.steps()),
        has_networks_(has_networks),
        stages_(stages_for(has_networks ? setups.size() : 0)) {
    for (const SearchSetup& setup : setups) judges_.push_back(std::make_unique<Searcher>(setup));
  }

  /// Returns the candidates for one opening, the most doubtful first.
  std::vector<Candidate> ranked(std::int64_t number, std::uint64_t seed) {
    Random random(derive_seed(seed, number));
    const double fewest_bits =
        std::max(kFewestBits, std::log2(64.0 * static_cast<double>(number + 1)));
    std::vector<Candidate> candidates;
    for (std::size_t promising = 0; candidates.size() < stages_[0].candidates &&
                                    (!has_networks_ || promising < stages_[1].candidates);) {
      Candidate& candidate = candidates.emplace_back(walk(fewest_bits, random));
      judge_by_search(candidate, stages_[0].simulations, random.bits());
      promising += candidate.score >= kPromising ? 1 : 0;
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    for (const SearchStage& stage : std::span(stages_).subspan(1)) {
      const std::span best(candidates.data(), stage.candidates);
      for (Candidate& candidate : best)
        judge_by_search(candidate, stage.simulations, random.bits());
      std::ranges::stable_sort(best, std::greater(), &Candidate::score);
    }
    return candidates;
  }

 private:
  static double penalised(double doubt, double length_bits) {
    return doubt * (1 - kLengthPenalty * length_bits);
  }

  /// Plays quiet random steps, and returns the position on the way that scores best unsearched.
  Candidate walk(double fewest_bits, Random& random) {
    state_.rewind(first_step_);
    Candidate best;
    double length_bits = 0;
    while (length_bits < fewest_bits + (has_networks_ ? kFurtherBits : 0)) {
      length_bits += std::log2(state_.legal_actions().size());
      if (!play_quiet_step(state_, random)) break;
      if (length_bits < fewest_bits) continue;
      if (const double found = penalised(doubt_without_search(), length_bits); found > best.score) {
        best = {played_actions(state_), state_.hash(), length_bits, found};
      }
    }
    if (best.score >= 0) return best;
    // The walk ended early, so a part of it gets a low score, and serves only as a last resort.
    state_.rewind(state_.steps() - random.below(state_.steps() - first_step_ + 1));
    return {played_actions(state_), state_.hash(), 0.9 / kLengthPenalty};
  }

  double doubt_without_search() {
    double least = 1;
    for (std::size_t i = 0; has_networks_ && i < judges_.size(); ++i) {
      query_.ask(state_);
      judges_[i]->evaluator().evaluate_one(query_);
      least = std::min(least, doubt_in(query_.wdl));
    }
    return least;
  }

  void judge_by_search(Candidate& candidate, int simulations, std::uint64_t seed) {
    state_.rewind(first_step_);
    while (state_.steps() < std::ssize(candidate.actions))
      state_.play(candidate.actions[state_.steps()]);
    double least = 1;
    for (const auto& judge : judges_) {
      judge->new_game(seed);
      judge->think(state_, {simulations});
      const Search& search = judge->search();
      least = std::min(least, doubt_in(search.root().estimate(search.settings().sharpness()).wdl));
    }
    candidate.score = penalised(least, candidate.length_bits);
  }

  State state_;
  int first_step_;
  bool has_networks_;
  std::vector<SearchStage> stages_;
  std::vector<std::unique_ptr<Searcher>> judges_;
  Query query_;
};

/// The searches are small, and the same whatever the players' own options and memory.
std::vector<SearchSetup> setups_of(const Judges& judges, const Game& game) {
  const Resources resources{.memory_bytes = 16 * kMegabyte};
  if (judges.empty()) return {search_setup(rollout_player(), game, resources)};
  std::vector<SearchSetup> setups;
  for (const auto& judge : judges) {
    const bool is_the_first = judge->graph ? model_checksum(*judge) == model_checksum(*judges[0])
                                           : judge->parameters == judges[0]->parameters;
    if (!setups.empty() && is_the_first) continue;
    setups.push_back(search_setup(model_player({judge}), game, resources));
  }
  return setups;
}

void for_each_job(JobCounter& jobs, int threads, const State& start, const Judges& judges,
                  const std::function<void(std::int64_t, OpeningJudge&)>& work) {
  const std::vector<SearchSetup> setups = setups_of(judges, start.game());
  const auto take_jobs = [&](int /*worker*/) {
    OpeningJudge judge(start, setups, !judges.empty());
    while (const auto job = jobs.next()) work(*job, judge);
  };
  run_workers(threads, take_jobs, [&] { jobs.cancel(); });
}

}  // namespace

Shortlists draw_shortlists(const State& start, const Judges& judges, const OpeningsWanted& wanted,
                           RankShare share) {
  JobCounter jobs(share.count_of(wanted.count));
  Shortlists all;
  std::mutex all_lock;
  for_each_job(jobs, wanted.threads, start, judges, [&](std::int64_t job, OpeningJudge& judge) {
    if (wanted.should_stop()) return jobs.cancel();
    std::vector<Candidate> ranked = judge.ranked(share.job(job), wanted.seed);
    const std::scoped_lock lock(all_lock);
    all[share.job(job)] = std::move(ranked);
  });
  return all;
}

std::vector<Opening> openings_in_doubt(const State& start, const Judges& judges,
                                       const OpeningsWanted& wanted, const Shortlists& drawn) {
  // This many tries in a row without a new opening mean that the game has few left.
  constexpr int kFruitlessTries = 20;
  const std::string position = Opening::of(start).position;
  std::vector<Opening> openings;
  std::unordered_set<std::uint64_t> seen;
  int fruitless = 0;
  std::int64_t next = 0;
  bool is_done = false;
  JobCounter numbers(INT64_MAX / 2);
  InOrder<std::vector<Candidate>> in_order([&](const std::vector<Candidate>& ranked) {
    if (is_done) return;
    ++next;
    const auto first_new = std::ranges::find_if(
        ranked, [&](const Candidate& candidate) { return seen.insert(candidate.hash).second; });
    fruitless = first_new == ranked.end() ? fruitless + 1 : 0;
    if (fruitless == 0) openings.push_back({position, first_new->actions});
    is_done = std::ssize(openings) >= wanted.count || fruitless == kFruitlessTries ||
              (!drawn.contains(next) && wanted.should_stop());
    if (is_done) numbers.cancel();
  });
  const auto put_ranked = [&](std::int64_t number, OpeningJudge& judge) {
    in_order.put(number,
                 drawn.contains(number) ? drawn.at(number) : judge.ranked(number, wanted.seed));
  };
  for_each_job(numbers, std::min(wanted.threads, wanted.count), start, judges, put_ranked);
  return openings;
}

}  // namespace orbital
