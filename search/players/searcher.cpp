#include "search/players/searcher.hpp"

#include "core/support/parallel.hpp"
#include "core/support/stopwatch.hpp"
#include "search/mcts/ranking.hpp"

namespace orbital {

Searcher::Searcher(const SearchSetup& setup, int threads)
    : limits_(setup.limits),
      temperature_(setup.temperature),
      search_(setup.settings, setup.tree_bytes) {
  for (int i = 0; i < threads; ++i) workers_.emplace_back(setup.evaluators());
}

void Searcher::new_game(std::uint64_t seed) {
  Player::new_game(seed);
  search_.forget();
}

void Searcher::think(const State& state, const SearchLimits& limits) {
  const Stopwatch clock;
  search_.begin(state, limits.simulations, random().bits());
  const std::function<bool()> should_stop = [&] {
    return (limits.should_stop && limits.should_stop()) ||
           (limits.seconds && clock.seconds() >= *limits.seconds);
  };
  run_workers(
      static_cast<int>(workers_.size()),
      [&](int worker) { workers_[worker].run(search_, should_stop); }, [&] { search_.abort(); });
  simulations_ += search_.simulations();
}

Action Searcher::choose(const State& state) {
  if (limits_.simulations == 0) return raw_policy_choice(state);
  think(state, limits_);
  return chosen_action();
}

Action Searcher::chosen_action() {
  const Node& root = search_.root();
  const int edge = temperature_ > 0 ? sample_policy(search_policy(root, search_.settings()),
                                                    temperature_, random())
                                    : search_.best_edge();
  return root.edges()[edge].action;
}

Action Searcher::raw_policy_choice(State state) {
  Query query;
  query.ask(state);
  query.seed = random().bits();
  evaluator().evaluate_one(query);
  return query.legal[sample_policy(std::span(query.priors).first(query.legal.size()), temperature_,
                                   random())];
}

}  // namespace orbital
