#include "training/loop/shared_openings.hpp"

#include "core/registry.hpp"
#include "core/support/stopwatch.hpp"

namespace orbital {
namespace {

Shortlists draw_share(const Task& task, RankShare share, int threads) {
  const Stopwatch clock;
  const auto is_late = [&] { return clock.has_passed(task.seconds); };
  return draw_shortlists(State(find_game(task.config.game)), task.models,
                         {task.details, task.seed, threads, is_late}, share);
}

}  // namespace

Shortlists shared_shortlists(Team& team, const Task& task, int threads) {
  team.assign(task);
  Shortlists all = draw_share(task, team.share(), threads);
  for (const Json& answer : team.collect()) {
    for (const Json& entry : answer)
      all[entry.at(0).get<std::int64_t>()].push_back({entry.at(1), entry.at(2)});
  }
  return all;
}

Json answer_openings(const Task& task, RankShare share, int threads) {
  Json answer = Json::array();
  for (const auto& [number, candidates] : draw_share(task, share, threads)) {
    for (const Candidate& candidate : candidates)
      answer.push_back({number, candidate.actions, candidate.hash});
  }
  return answer;
}

}  // namespace orbital
