#include "training/loop/evaluation_set.hpp"

#include "core/records/json_record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "training/arena/resolve.hpp"
#include "training/players/player_name.hpp"

namespace orbital {
namespace {

template <class Read>
auto naming_the_key(const std::string& key, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("evaluation." + key + ": " + error.what());
  }
}

std::optional<Suite> suite_named(const std::string& text, const Game& game) {
  if (lower_case(text) == "shipped") return shipped_suite(game);
  return lower_case(text) == "none" ? std::nullopt : std::optional(read_suite_of(game, text));
}

}  // namespace

void expect_no_program(const std::string& key, const std::string& player) {
  const PlayerName name(player);
  if (!name.is_program()) return;
  const std::string command = join(read_player(name).as<OutsideEngine>()->command, " ");
  throw InputError(key + " would run the program `" + printable(command) +
                   "`; if you trust it, add --allow-programs");
}

void expect_no_programs(const EvaluationSettings& settings) {
  for (const std::string& player : settings.baselines)
    expect_no_program("evaluation.baselines", player);
}

EvaluationSet EvaluationSet::load(const EvaluationSettings& settings, const Game& game,
                                  const Compute& compute) {
  EvaluationSet loaded{
      {},
      naming_the_key("openings", [&] { return opening_source(settings.openings, game); }),
      naming_the_key("suite", [&] { return suite_named(settings.suite, game); })};
  for (const std::string& text : settings.baselines) {
    loaded.baselines.push_back(naming_the_key("baselines", [&] {
      PlayerSpec baseline = resolve(text, &game, compute);
      player_factory(baseline, game, compute.on_every_thread())();
      return baseline;
    }));
  }
  return loaded;
}

std::uint64_t EvaluationSet::checksum() const {
  Json content = Json::array();
  for (const PlayerSpec& baseline : baselines) content.push_back(player_checksum(baseline));
  for (const Opening& opening : openings.book) content.push_back(opening);
  for (const SuitePosition& position : suite.value_or(Suite{})) {
    Json& outcomes = content.emplace_back(position.outcomes);
    for (Json& pair : outcomes) pair[1] = outcome_json(pair[1]);
  }
  return orbital::checksum(json_line(content));
}

}  // namespace orbital
