#include "core/position_line.hpp"

#include <set>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// An ignored key earns a warning only if it may have been meant as the position.
void check_other_keys(const Json& line) {
  static const std::vector<std::string> read{"game", "position", "moves"};
  static const std::set<std::string> expected{"id",     "version",    "white",   "black",
                                              "result", "outcomes",   "targets", "name",
                                              "turns",  "tournament", "tree"};

  static const std::set<std::string> other_names{"fen", "board", "pos"};
  const bool is_start =
      find_field(line, "position") == nullptr && find_field(line, "moves") == nullptr;
  for (const auto& field : line.items()) {
    const std::string key = lower_case(trim(field.key()));
    if (expected.contains(key) || std::ranges::count(read, key) > 0) continue;
    const std::optional<std::string> meant =
        other_names.contains(key) ? "position" : close_word(key, {"position", "moves"});
    const std::string advice = R"(; a position is given by "game", "position" and "moves")";
    // To ignore such a key would be to answer for the start position.
    if (is_start && meant) throw InputError("unknown key " + quote(field.key()) + advice);
    if (is_start || (meant && find_field(line, *meant) == nullptr))
      warn("the key " + quote(field.key()) + " is ignored" + advice);
  }
}

}  // namespace

void expect_version(const Json& line, std::string_view kind, int newest) {
  const Json* version = find_field(line, "version");
  if (version == nullptr || !version->is_number() || version->get<double>() <= newest) return;
  throw InputError(fmt::format("the {} has version {}, but this Orbital reads up to {}", kind,
                               json_line(*version), newest));
}

std::vector<std::string> step_names(const Json& moves) {
  if (moves.is_string()) {
    const auto& text = moves.get_ref<const std::string&>();
    if (text.size() > kMegabyte) throw InputError("\"moves\" is longer than the limit of 1 MB");
    return split_words(text, ",");
  }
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

State read_state(const Json& line, const Game* fallback) {
  if (!line.is_object()) {
    throw InputError("a line must be a JSON object, not " + quote(json_line(line)));
  }
  // Only records have both keys; in other lines "version" is one of the keys that are ignored.
  if (find_field(line, "white") != nullptr) expect_version(line, "record", kRecordVersion);
  check_other_keys(line);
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
