#include "training/rate_records.hpp"

#include <map>

#include <fmt/format.h>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

/// A rating depends on the kind of openings, and on where they start. `first` holds the earliest.
void expect_one_contest(TournamentFacts& first, const TournamentFacts& facts) {
  const auto expect_same = [](std::string& earlier, const std::string& now, const char* what) {
    if (earlier.empty()) earlier = now;
    if (now.empty() || now == earlier) return;
    throw InputError(
        fmt::format("this game had {} than the earlier ones, and ratings depend on that; "
                    "rate them apart, or give --pool",
                    what));
  };
  expect_same(first.opening_kind, facts.opening_kind, "another kind of openings");
  expect_same(first.start_checksum, facts.start_checksum, "another start");
}

/// One name may have stood for other weights or options, as `best` does over time.
void tell_namesakes_apart(std::map<std::string, std::vector<std::string>>& checksums,
                          GameRecord& game) {
  for (const int side : {0, 1}) {
    const std::string& checksum = game.tournament->player_checksums[side];
    if (checksum.empty()) continue;
    std::vector<std::string>& known = checksums[game.players[side]];
    const auto number = std::ranges::find(known, checksum) - known.begin();
    if (number == std::ssize(known)) known.push_back(checksum);
    if (number > 0) game.players[side] += fmt::format(" (version {})", number + 1);
  }
}

}  // namespace

RatingTable rate_records(const RatingsRequest& request) {
  if (request.files.empty())
    throw InputError("name the records, as in `orbital ratings games.jsonl`");
  const Game* game = nullptr;
  Standings standings;
  TournamentFacts contest;
  std::map<std::string, std::vector<std::string>> checksums_by_name;
  for (const std::string& file : request.files) {
    for_each_rated_game(
        file, game,
        [&](GameRecord record) {
          if (record.tournament && !request.pools) expect_one_contest(contest, *record.tournament);
          if (record.tournament) tell_namesakes_apart(checksums_by_name, record);
          standings.add(record);
        },
        request.pools);
    standings.scorer.close_pairs();
  }
  if (standings.names.empty())
    throw InputError("there is no finished game between two named players");
  standings.expect_linked();
  return TableMaker(request.table, standings.names, {request.files.begin(), request.files.end()})
      .make(*game, standings);
}

}  // namespace orbital
