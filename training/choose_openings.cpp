#include "training/choose_openings.hpp"

#include <fmt/format.h>

#include "core/records/json_record.hpp"
#include "core/records/record_files.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "training/arena/doubt.hpp"
#include "training/arena/resolve.hpp"

namespace orbital {

OpeningsResult choose_openings(const OpeningsRequest& request) {
  const State start =
      request.position.unfinished_state(request.judge ? own_game(*request.judge) : nullptr);
  const Game& game = start.game();
  const bool has_no_model = !request.judge && available_models("runs", game).empty();
  const PlayerSpec judge =
      resolve(request.judge.value_or(has_no_model ? "mcts" : "best"), &game, request.compute);
  if (!judge.is<TreeSearch>())
    throw InputError(quote(judge.name) + " gives no values to judge by; name a model or mcts");
  if (judge.search().simulations || judge.search().milliseconds)
    warn("the judge's sims= and ms= have no effect on openings");
  if (judge.model()) expect_fits(*judge.model(), game);
  const std::string file = request.out.value_or("");
  expect_recordable(file, start);
  const auto output =
      text_output(request.out, {judge.model_file(), request.position.record.value_or("")});

  const std::vector<Opening> openings =
      openings_in_doubt(start, judge.model() ? Judges{judge.model()} : Judges{},
                        {request.count, request.compute.seed(), request.compute.threads});
  OpeningsResult result{&game, openings.size(), "", request.out};
  for (const Opening& opening : openings) {
    const State state = opening.state(game);
    result.lines +=
        (is_sgf(file) ? record_line(file, {state}) : json_line(opening_json(state))) + '\n';
  }
  if (output) output->replace(result.lines);
  if (std::ssize(openings) < request.count)
    warn(fmt::format("only {} different openings were found", openings.size()));
  return result;
}

}  // namespace orbital
