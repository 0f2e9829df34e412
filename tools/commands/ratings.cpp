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
                         "Records as JSON Lines; - is standard input",
                         [this](const std::string& value) { files_.push_back(value); });
    table_.declare(arguments);
  }

  ExitStatus run() override {
    table_.check();
    if (files_.empty()) throw InputError("name the records, as in `orbital ratings games.jsonl`");
    const Game* game = nullptr;
    Standings standings;
    for (const std::string& file : files_) {
      for_each_recorded_game(file, game, [&](const RecordedGame& recorded) {
        expect_same_players(recorded);
        standings.add(recorded);
      });
      standings.scorer.close_pairs();
    }
    if (standings.names.empty()) throw InputError("there is no finished game between two players");
    standings.expect_linked();
    if (standings.opening_kinds.size() > 1)
      warn("the games have openings of several kinds, and Elo depends on the kind");
    table_.prepare(standings.names, {files_.begin(), files_.end()});
    table_.report(*game, standings);
    return Done;
  }

 private:
  void expect_same_players(const RecordedGame& game) {
    for (const int side : {0, 1}) {
      const std::string& checksum = game.checksums[side];
      if (checksum.empty() ||
          checksums_.try_emplace(game.names[side], checksum).first->second == checksum)
        continue;
      warn(quote(game.names[side]) +
           " names players with different weights or options, which are rated as one");
    }
  }

  std::vector<std::string> files_;
  TableOptions table_;
  std::map<std::string, std::string> checksums_;
};

}  // namespace

CommandPointer ratings_command() { return std::make_unique<RatingsCommand>(); }

}  // namespace orbital
