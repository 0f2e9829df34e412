#include "training/analyse.hpp"

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/record_files.hpp"
#include "core/records/variations.hpp"
#include "core/support/figures.hpp"
#include "core/support/input_error.hpp"
#include "core/support/output_file.hpp"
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

/// Replaces what an earlier review wrote in a comment, and keeps the rest.
void set_review_line(std::string& comment, const std::string& text) {
  constexpr std::string_view kLabel = "Review: ";
  std::vector<std::string> lines =
      comment.empty() ? std::vector<std::string>() : split(comment, '\n');
  std::erase_if(lines, [&](const std::string& line) { return line.starts_with(kLabel); });
  lines.push_back(std::string(kLabel) + text);
  comment = join(lines, "\n");
}

/// Comments on every step. A marked one also gets SGF's `BM`, and the better line as a variation.
void write_review(GameRecord& record, const std::vector<StepReview>& reviews) {
  Variations variations(record);
  State state = record.state;
  state.rewind(0);
  for (const StepReview& review : reviews) {
    const std::string mark = review.mark();
    std::string text = fmt::format("{} expects {} of the score.", name_of(review.mover),
                                   percent((1 + review.after.value()) / 2));
    if (review.is_chance) text += fmt::format(" Its luck was {:+.1f}%.", 100 * review.luck());
    if (!mark.empty()) {
      text += fmt::format(" {}{} lost {}; better was {}.", state.step_name(review.played), mark,
                          percent(review.loss()), state.step_name(review.best));
      Variations::Line better = played_actions(state);
      better.insert(better.end(), review.best_line.begin(), review.best_line.end());
      variations.add(better);
    }
    state.play(review.played);
    GameNode& node = variations.add(played_actions(state));
    set_review_line(node.comment, text);
    if (!mark.empty()) node.properties["BM"] = {std::to_string(mark.size())};
  }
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
  GameRecord record = request.position.game_record(own_game(request.player));
  const State state = record.last_position();
  if (request.out && !request.reviews) throw InputError("--out writes a review: add --review");
  if (request.out) expect_recordable(*request.out, state);
  const auto output = text_output(request.out, {request.position.record.value_or("")});
  if (request.reviews && state.steps() == 0)
    throw InputError(
        "--review needs a game: give its steps with --moves or --record, or records with --batch");
  AnalyseRequest watched = request;
  if (request.on_progress && !request.reviews)
    watched.options.on_progress = [&](const Analysis& so_far) {
      request.on_progress(state, so_far);
    };
  const Compute& compute = request.compute;
  AnalyseResult result =
      analysed(requested_analysts(watched, state.game(), compute.resources(1))(compute.threads),
               state, request.reviews);
  if (output) {
    write_review(record, *result.review);
    output->replace(record_line(*request.out, record) + '\n');
  }
  return result;
}

BatchResult analyse_batch(const AnalyseRequest& request, const BatchRequest& batch) {
  if (request.out) throw InputError("--out writes one game: choose it with --record and --number");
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
