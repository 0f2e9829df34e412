#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "tools/commands/table_options.hpp"

namespace orbital {
namespace {

class RatingsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Rate players by their recorded games",
                       "ratings games.jsonl more.jsonl --anchor random");
    arguments.positional("FILE", Arguments::Count::Any,
                         "Records, as JSON Lines or SGF; - is standard input",
                         [this](const std::string& value) { files_.push_back(value); });
    arguments.flag("--pool", pools_,
                   "Rate games together that had other kinds of openings, or other starts");
    table_.declare(arguments);
  }

  ExitStatus run() override {
    table_.check();
    if (files_.empty()) throw InputError("name the records, as in `orbital ratings games.jsonl`");
    const Game* game = nullptr;
    Standings standings;
    for (const std::string& file : files_) {
      for_each_rated_game(file, game, [&](GameRecord recorded) {
        if (recorded.tournament) {
          expect_one_contest(*recorded.tournament);
          tell_namesakes_apart(recorded);
        }
        standings.add(recorded);
      });

      standings.scorer.close_pairs();
    }
    if (standings.names.empty()) throw InputError("there is no finished game between two players");
    standings.expect_linked();
    table_.prepare(standings.names, {files_.begin(), files_.end()});
    table_.report(*game, standings);
    return Done;
  }

 private:
  /// A rating depends on the kind of openings, and on where they start.
  void expect_one_contest(const TournamentFacts& facts) {
    const auto expect_same = [&](std::string& first, const std::string& now, const char* what) {
      if (first.empty()) first = now;
      if (pools_ || now.empty() || now == first) return;
      throw InputError(
          fmt::format("this game had {} than the earlier ones, and ratings depend on that; "
                      "rate them apart, or give --pool",
                      what));
    };
    expect_same(contest_.opening_kind, facts.opening_kind, "another kind of openings");
    expect_same(contest_.start_checksum, facts.start_checksum, "another start");
  }

  /// One name may have stood for other weights or options, as `best` does over time.
  void tell_namesakes_apart(GameRecord& game) {
    for (const int side : {0, 1}) {
      const std::string& checksum = game.tournament->player_checksums[side];
      if (checksum.empty()) continue;
      std::vector<std::string>& known = checksums_[game.players[side]];
      const auto number = std::ranges::find(known, checksum) - known.begin();
      if (number == std::ssize(known)) known.push_back(checksum);
      if (number > 0) game.players[side] += fmt::format(" (version {})", number + 1);
    }
  }

  std::vector<std::string> files_;
  TableOptions table_;
  bool pools_ = false;
  TournamentFacts contest_;
  std::map<std::string, std::vector<std::string>> checksums_;
};

}  // namespace

CommandPointer ratings_command() { return std::make_unique<RatingsCommand>(); }

}  // namespace orbital
