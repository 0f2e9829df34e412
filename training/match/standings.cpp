#include "training/match/standings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/record.hpp"
#include "core/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// The fit takes time in the cube of their number.
constexpr std::size_t kMostPlayers = 1000;

void read_tournament_fields(const Json& record, RecordedGame& game) {
  const Json* fields = find_field(record, "tournament");
  if (fields == nullptr) return;
  game.checksums = {text_field(*fields, "white").value_or(""),
                    text_field(*fields, "black").value_or("")};
  game.opening_kind = text_field(*fields, "openings").value_or("");
  if (const Json* steps = find_field(*fields, "opening_steps")) {
    game.opening_steps =
        read_integer("opening_steps", json_line(*steps), 0,
                     game.played.state.steps() - (game.played.state.finished() ? 1 : 0));
  }
}

}  // namespace

Json RecordedGame::json() const {
  Json record = game_record(played.state, played.result, names[0], names[1]);
  record["tournament"] = {{"white", checksums[0]},
                          {"black", checksums[1]},
                          {"openings", opening_kind},
                          {"opening_steps", opening_steps.value()}};
  return record;
}

void for_each_recorded_game(const std::string& file, const Game*& game,
                            const std::function<void(const RecordedGame&)>& visit) {
  std::int64_t unusable = 0;
  for_each_record(file, [&](const Json& record) {
    const std::optional<std::string> white = text_field(record, "white");
    const std::optional<std::string> black = text_field(record, "black");
    if (!white || !black) throw InputError(R"(a record needs the names "white" and "black")");
    State state = read_state(record, game);
    if (game == nullptr) game = &state.game();
    if (game != &state.game()) {
      throw InputError(fmt::format("the record is of {}, but the other games are of {}",
                                   state.game().name(), game->name()));
    }
    const std::optional<Result> result = recorded_result(record, state);
    if (!result || white == black) {
      ++unusable;
      return;
    }
    RecordedGame read{{*white, *black}, {std::move(state), *result}};
    read_tournament_fields(record, read);
    visit(read);
  });
  if (unusable > 0)
    warn(fmt::format(
        "{} games in {} are left out: they are unfinished, or of a player against itself", unusable,
        quote(file)));
}

int Standings::number_of(const std::string& name) {
  const auto number = std::ranges::find(names, name) - names.begin();
  if (number == kMostPlayers)
    throw InputError(fmt::format("there are more than {} players", kMostPlayers));
  if (number == std::ssize(names)) names.push_back(name);
  return static_cast<int>(number);
}

void Standings::add(const RecordedGame& game) {
  const PlayedGame& played = game.played;
  scorer.add({number_of(game.names[0]), number_of(game.names[1]),
              played.result.value_for(Side::White), fingerprint(played.state)});
  summary.add(played.state, played.result);
  if (!game.opening_kind.empty()) opening_kinds.insert(game.opening_kind);
}

std::string Standings::opening_kind() const {
  if (opening_kinds.empty()) return "unknown";
  return opening_kinds.size() == 1 ? *opening_kinds.begin() : "mixed";
}

void Standings::expect_linked() const {
  std::set<int> linked{0};
  for (std::size_t before = 0; std::exchange(before, linked.size()) != linked.size();) {
    for (const Tally& tally : scorer.tallies()) {
      if (linked.contains(tally.first) || linked.contains(tally.second))
        linked.insert({tally.first, tally.second});
    }
  }
  for (int player = 0; player < std::ssize(names); ++player) {
    if (linked.contains(player)) continue;
    throw InputError("no games link " + quote(names[player]) + " with " + quote(names[0]) +
                     ", so they cannot be rated on one scale");
  }
}

}  // namespace orbital
