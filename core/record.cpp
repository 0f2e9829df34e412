#include "core/record.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/text.hpp"

namespace orbital {
namespace {

std::vector<std::string> step_names(const Json& moves) {
  if (moves.is_string()) return split_words(moves.get<std::string>(), ",");
  const auto is_step = [](const Json& step) {
    return step.is_string() || step.is_number_integer();
  };
  if (!moves.is_array() || !std::all_of(moves.begin(), moves.end(), is_step)) {
    throw InputError("\"moves\" must be a list of steps, not " + quote(json_line(moves)));
  }
  std::vector<std::string> names;
  for (const Json& step : moves) {
    names.push_back(step.is_string() ? step.get<std::string>() : json_line(step));
  }
  return names;
}

}  // namespace

Json result_json(const std::optional<Result>& result) {
  if (!result) return nullptr;
  return {{"winner", result->winner ? Json(name_of(*result->winner)) : Json()},
          {"reason", result->reason},
          {"points", result->points}};
}

Json game_record(const State& state, const std::optional<Result>& result, const std::string& white,
                 const std::string& black) {
  Json record{{"version", kRecordVersion},
              {"game", state.game().name()},
              {"white", white},
              {"black", black}};
  if (const auto start = given_start(state)) record["position"] = *start;
  record["moves"] = played_step_names(state);
  record["result"] = result_json(result);
  return record;
}

State read_state(const Json& line, const Game* fallback) {
  if (!line.is_object()) {
    throw InputError("a line must be a JSON object, not " + quote(json_line(line)));
  }
  // Only records have both keys; in other lines "version" is one of the keys that are ignored.
  if (const Json* version = find_field(line, "version");
      version != nullptr && find_field(line, "white") != nullptr && version->is_number() &&
      version->get<double>() > kRecordVersion) {
    throw InputError(fmt::format("the record has version {}, but this Orbital reads up to {}",
                                 json_line(*version), kRecordVersion));
  }
  const std::optional<std::string> name = text_field(line, "game");
  const Game* game = name ? &find_game(*name) : fallback;
  if (game == nullptr)
    throw InputError("no game is named: add \"game\" to the line, or use --game");
  const std::optional<std::string> position = text_field(line, "position");
  State state = position ? State(*game, *position) : State(*game);
  if (const Json* moves = find_field(line, "moves")) play_steps(state, step_names(*moves));
  return state;
}

}  // namespace orbital
