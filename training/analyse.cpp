#include "training/analyse.hpp"

#include "core/support/input_error.hpp"
#include "training/batch.hpp"

namespace orbital {
namespace {

AnalystFactory requested_analysts(const AnalyseRequest& request, const Game& game,
                                  const Resources& resources) {
  PlayerSpec spec = resolve(request.player, &game, request.compute);
  set_limits(spec, request.simulations, request.milliseconds);
  if (request.reviews && !request.options.only.empty())
    throw InputError("--review judges every step, so it cannot take --only");
  if (request.reviews && !spec.gives_values())
    throw InputError("--review needs a player that gives values: a model, mcts or perfect");
  return analyst_factory(spec, game, resources, request.compute.seed(), request.options);
}

AnalyseResult analysed(const Analyst& analyst, const State& state, bool reviews) {
  AnalyseResult result{state, analyst(state)};
  if (reviews) result.review = review(analyst, state);
  return result;
}

}  // namespace

Json AnalyseResult::json() const {
  Json json = analysis_json(state, analysis);
  if (review) json.update(review_json(state, *review));
  if (analysis.out_of_memory) json["out_of_memory"] = true;
  json["seconds"] = analysis.seconds;
  return json;
}

AnalyseResult analyse(const AnalyseRequest& request) {
  const State state = request.position.state(own_game(request.player));
  if (request.reviews && state.steps() == 0)
    throw InputError(
        "--review needs a game: give its steps with --moves or --record, or records with --batch");
  AnalyseRequest watched = request;
  if (request.on_progress && !request.reviews)
    watched.options.on_progress = [&](const Analysis& so_far) {
      request.on_progress(state, so_far);
    };
  const Compute& compute = request.compute;
  return analysed(requested_analysts(watched, state.game(), compute.resources(1))(compute.threads),
                  state, request.reviews);
}

BatchResult analyse_batch(const AnalyseRequest& request, const BatchRequest& batch) {
  const int threads = request.compute.threads;
  // A tree's size must not depend on the threads, or a full one would change the answers.
  const Resources resources = request.compute.resources(std::max(threads, available_threads()),
                                                        PerGame<Analyst>::kGamesKept);
  PerGame<Analyst> analysts(threads, [&](const Game& game) {
    return [create = requested_analysts(request, game, resources)] { return create(1); };
  });
  return answer_batch(
      batch, request.position, own_game(request.player), threads,
      [&](const State& state, int worker) {
        Json answer = analysed(*analysts.get(state.game(), worker), state, request.reviews).json();
        answer.erase("seconds");
        return answer;
      });
}

}  // namespace orbital
