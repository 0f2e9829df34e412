#include "search/players/searcher.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "core/support/call.hpp"
#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "search/mcts/ranking.hpp"

namespace orbital {

namespace {

/// Returns the bytes for the tables of all solvers. Larger ones gain little.
std::size_t solver_bytes(const SearchSetup& setup, int threads) {
  return setup.solvers ? std::min(setup.tree_bytes / 8, threads * (std::size_t{16} << 20)) : 0;
}

}  // namespace

SearchWorker::SearchWorker(std::unique_ptr<Evaluator> evaluator,
                           std::unique_ptr<EndgameSolver> solver)
    : evaluator_(std::move(evaluator)),
      solver_(std::move(solver)),
      descents_(evaluator_->batching().leaves) {}

bool SearchWorker::run(Search& search, const std::function<bool()>& should_pause,
                       const std::function<bool()>& should_stop) {
  for (Descent& descent : descents_) {
    descent.solver = solver_.get();
    descent.solver_should_stop = &should_stop;
  }
  const int simulations_each_leaf = evaluator_->batching().simulations_each_leaf;
  using enum Search::Gathered;
  for (;;) {
    throw_if_cancelled();
    const auto wanted =
        std::min(std::ssize(descents_), 1 + search.simulations() / simulations_each_leaf);
    batch_.clear();
    Search::Gathered last = Leaf;
    for (int tries = 0;
         std::ssize(batch_) < wanted && tries < 4 * wanted && (last == Leaf || last == Complete);
         ++tries) {
      Descent& descent = descents_[batch_.size()];
      last = search.gather(descent);
      if (last == Leaf) batch_.push_back(&descent.query);
    }
    if (!batch_.empty()) evaluator_->evaluate(batch_);
    for (std::size_t i = 0; i < batch_.size(); ++i) search.apply(descents_[i]);
    if (last == Done || last == Full || (search.simulations() > 0 && should_pause()))
      return last == Done;
    if (last == Collision && batch_.empty()) std::this_thread::yield();
  }
}

std::int64_t SearchSetup::room_for_trees(const Game& game) const {
  // A tree holds one search, and what it reuses from earlier ones.
  constexpr std::size_t kSearchesKept = 4;
  const std::size_t node_bytes =
      sizeof(Node) + 4 * sizeof(Edge) +
      sizeof(UntriedStep) * std::min(game.layout().actions(), 4 * game.layout().cells());
  return static_cast<std::int64_t>(tree_bytes /
                                   (kSearchesKept * node_bytes * (limits.simulations + 1)));
}

Searcher::Searcher(const SearchSetup& setup, int threads)
    : limits_(setup.limits),
      temperature_(setup.temperature),
      resign_below_(setup.resign_below),
      search_(setup.settings, setup.tree_bytes - solver_bytes(setup, threads)),
      is_pipelined_(setup.is_pipelined) {
  for (int i = 0; i < threads; ++i) {
    workers_.emplace_back(
        setup.evaluators(),
        setup.solvers ? setup.solvers(solver_bytes(setup, threads) / threads) : nullptr);
  }
}

void Searcher::new_game(std::uint64_t seed) {
  Player::new_game(seed);
  search_.forget();
  hopeless_choices_ = {};
  for (SearchWorker& worker : workers_) {
    if (worker.solver() != nullptr) worker.solver()->forget();
  }
}

void Searcher::think(const State& state, const SearchLimits& limits, const Focus& focus) {
  const Stopwatch clock;
  search_.begin(state, limits.simulations, random().bits(), focus);
  const std::function<bool()> should_stop = [&] {
    throw_if_cancelled();
    return (limits.should_stop && limits.should_stop()) || clock.has_passed(limits.seconds);
  };
  std::optional<double> next_report;
  if (limits.report) next_report = limits.seconds_between_reports;
  const std::function<bool()> should_pause = [&] {
    return should_stop() || clock.has_passed(next_report);
  };
  const auto threads = static_cast<int>(workers_.size());
  for (;;) {
    std::atomic<int> done = 0;
    run_workers(
        threads,
        [&](int worker) {
          done += workers_[worker].run(search_, should_pause, should_stop) ? 1 : 0;
        },
        [&] { search_.abort(); });
    if (done == threads || (search_.simulations() > 0 && should_stop())) break;
    search_.make_room();
    if (!clock.has_passed(next_report)) continue;
    limits.report();
    next_report = clock.seconds() + limits.seconds_between_reports;
  }
  simulations_ += search_.simulations();
}

Action Searcher::choose(const State& state) {
  if (limits_.simulations == 0) {
    evaluator().evaluate_one(ask_raw_policy(state));
    return raw_policy_choice();
  }
  think(state, limits_);
  return chosen_action();
}

std::variant<Action, Query*> Searcher::choose_or_query(const State& state) {
  if (!is_pipelined_) return choose(state);
  const bool is_answered = std::exchange(awaits_answer_, true);
  if (limits_.simulations == 0) {
    if (!is_answered) return &ask_raw_policy(state);
    awaits_answer_ = false;
    return raw_policy_choice();
  }
  if (is_answered) {
    search_.apply(descent_);
  } else {
    search_.begin(state, limits_.simulations, random().bits());
  }
  if (search_.gather_to_leaf(descent_)) return &descent_.query;
  awaits_answer_ = false;
  simulations_ += search_.simulations();
  return chosen_action();
}

Action Searcher::chosen_action() {
  const Node& root = search_.root();
  const int edge = temperature_ > 0 ? sample_policy(search_policy(root, search_.settings()),
                                                    temperature_, random())
                                    : search_.best_edge();
  const Edge& best = root.edges()[search_.best_edge()];
  note_value(root.mover,
             for_mover((best.has_value() ? best.estimate : root.own_estimate()).wdl, root.mover));
  return root.edges()[edge].action;
}

void Searcher::note_value(Side mover, MoverWdl wdl) {
  int& count = hopeless_choices_[index_of(mover)];
  count = (1 + wdl.value()) / 2 < resign_below_ ? count + 1 : 0;
  last_mover_ = mover;
}

// One low value may be a search's slip.
bool Searcher::gives_up() const {
  constexpr int kHopelessChoices = 3;
  return resign_below_ > 0 && hopeless_choices_[index_of(last_mover_)] >= kHopelessChoices;
}

Query& Searcher::ask_raw_policy(const State& state) {
  raw_state_ = state;
  descent_.query.ask(*raw_state_);
  descent_.query.seed = random().bits();
  return descent_.query;
}

Action Searcher::raw_policy_choice() {
  Query& query = descent_.query;
  note_value(raw_state_->to_move(), query.wdl);
  return query.legal[sample_policy(std::span(query.priors).first(query.legal.size()), temperature_,
                                   random())];
}

}  // namespace orbital
