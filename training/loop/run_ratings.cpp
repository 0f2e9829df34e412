#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "training/arena/ratings.hpp"
#include "training/loop/stages.hpp"
#include "training/run/run_paths.hpp"

namespace orbital {
namespace {

/// Returns the Elo of the newest checkpoint and of each that has games, by generation.
std::map<int, Interval> fit_checkpoints(const RunState& state, int baselines) {
  std::set<int> players{baselines + static_cast<int>(state.rated.size()) - 1};
  for (int i = 0; i < baselines; ++i) players.insert(i);
  for (const Tally& tally : state.tallies) players.insert({tally.first, tally.second});
  const auto place_of = [&](int player) {
    return static_cast<int>(std::distance(players.begin(), players.find(player)));
  };
  std::vector<Tally> tallies = state.tallies;
  for (Tally& tally : tallies) {
    tally.first = place_of(tally.first);
    tally.second = place_of(tally.second);
  }
  const Ratings ratings = fit_ratings(static_cast<int>(players.size()), tallies, 0);
  std::map<int, Interval> elos;
  for (const int player : players) {
    if (player >= baselines)
      elos[state.rated.at(player - baselines)] = ratings.elo[place_of(player)];
  }
  return elos;
}

/// A gain is fitted to the two checkpoints' own games alone, so a tournament of the two agrees.
Interval gain_in(const Tally& games) {
  return fit_ratings(2, {{0, 1, games.pairs, games.copies}}, 1).elo[0];
}

}  // namespace

Json rate_newest(RunState& state, const NewestGames& games) {
  if (state.rated.empty() && games.against_best) state.rated.push_back(0);
  state.rated.push_back(state.generation);
  // Among all that the run has rated, the baselines come first, and then the checkpoints.
  const int baselines = static_cast<int>(games.against_baselines.size());
  const auto number_of = [&](int generation) {
    return baselines +
           static_cast<int>(std::ranges::find(state.rated, generation) - state.rated.begin());
  };
  Json scores = Json::object();
  const auto add = [&](const std::string& name, int opponent, Tally tally) {
    scores[name] = {
        {"score", tally.score()}, {"games", tally.games()}, {"forfeits", tally.forfeits[1]}};
    tally.first = number_of(state.generation);
    tally.second = opponent;
    state.tallies.push_back(tally);
  };
  if (games.against_best)
    add(generation_name(state.best_generation), number_of(state.best_generation),
        *games.against_best);
  for (int i = 0; i < baselines; ++i)
    add(games.against_baselines[i].first, i, games.against_baselines[i].second);

  const double score = games.against_best ? games.against_best->score() : 1;
  // Dice hide a small gain, and a later checkpoint is the better one unless the games show
  // otherwise.
  const bool keeps_up = games.has_chance && games.against_best
                            ? gain_in(*games.against_best).high >= 0
                            : score == 0.5;
  if (score > 0.5 || (keeps_up && state.best_generation > 0))
    state.best_generation = state.generation;

  const std::map<int, Interval> elos = fit_checkpoints(state, baselines);
  Json refitted = Json::object();
  for (const auto& [generation, elo] : elos) {
    refitted[generation_name(generation)] = {std::lround(elo.value), std::lround(elo.low),
                                             std::lround(elo.high)};
  }
  const Interval& elo = elos.at(state.generation);

  const Tally& halfway = games.against_halfway;
  const Interval gain = gain_in(halfway);
  return {{"gain", gain.value},
          {"gain_low", gain.low},
          {"gain_high", gain.high},
          {"gain_since", games.halfway_generation},
          {"gain_games", halfway.games()},
          {"elo", elo.value},
          {"elo_low", elo.low},
          {"elo_high", elo.high},
          {"scores", scores},
          {"ratings", refitted}};
}

}  // namespace orbital
