#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "core/records/record_files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/interrupt.hpp"
#include "core/support/log.hpp"
#include "tools/commands/table_options.hpp"
#include "tools/terminal/progress.hpp"
#include "training/arena/entrants.hpp"
#include "training/arena/resume.hpp"
#include "training/arena/stopping_rule.hpp"

namespace orbital {
namespace {

class Tournament final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Play every player against every other, and rate them",
        "tournament runs/neutron mcts:sims=1000 greedy --games 100",
        players_help() +
            "Here a run also takes checkpoints=N or all, and then stands for so many of them.\n");
    arguments.positional("PLAYER", Arguments::Count::Any,
                         "Two or more; or one run, to rate its checkpoints",
                         [this](const std::string& value) { players_.push_back(value); });
    arguments.integer("--games", games_, 1, 100'000'000,
                      "Games for each pair (default 100; 20 for one run; with --sprt or --match, "
                      "the most: 2000)");
    arguments.flag("--gauntlet", is_gauntlet_, "Only the first player meets the others");
    arguments.text("--openings", "doubt|random|FILE", openings_,
                   "Those whose result is most in doubt (default), random ones, or JSON Lines");
    arguments.flag("--shuffle", shuffles_,
                   "Take the file's openings in an order that --seed decides");
    arguments.text("--out", "FILE", records_file_, "Write the games as JSON Lines, or to FILE.sgf");
    arguments.flag("--resume", resumes_, "Keep the games in --out, and play only those missing");
    table_.declare(arguments);
    early_end_.declare(arguments);
    position_.declare(arguments);
    compute_.declare(arguments);
  }

  ExitStatus run() override {
    table_.check();
    if (resumes_ && !records_file_)
      throw InputError("--resume needs the file of games: give --out FILE");
    const Field field = enter_players(players_, position_, compute_, host);
    early_end_.check(field.players.size());
    MatchPlan plan = make_plan(field);
    const OpeningSource source = read_source(*plan.game);
    const auto writer = open_outputs(field, source);

    if (resumes_) {
      writer->resume();
      resume_plan(plan, {field.start, source, checksums_}, *records_file_,
                  [this](const GameRecord& game) { count(game); });
    }
    for (const Pairing& pairing : plan.pairings)
      standings_.scorer.introduce(pairing.first, pairing.second);
    standings_.opening_kinds.insert(name_of(source.kind));
    if (!early_end_.has_come(standings_)) play(plan, field.start, source, writer.get());
    report(*plan.game);
    return Done;
  }

 private:
  MatchPlan make_plan(const Field& field) {
    MatchPlan plan{
        .game = &field.start.game(), .seed = compute_.seed(), .threads = compute_.threads};
    const Resources each =
        compute_.resources(compute_.threads, static_cast<int>(field.players.size()));
    for (const PlayerSpec& spec : field.players) {
      plan.enter(spec, each);
      standings_.number_of(spec.name);
      checksums_.push_back(player_checksum(spec));
    }
    const int usual_games = players_.size() == 1 ? 20 : 100;
    plan.pair_all(games_.value_or(early_end_.is_wanted() ? 2000 : usual_games));
    std::erase_if(plan.pairings, [&](const Pairing& pairing) {
      return is_gauntlet_ &&
             (pairing.first >= field.challengers || pairing.second < field.challengers);
    });
    if (plan.pairings.empty())
      throw InputError("--gauntlet needs an opponent for the first player");
    return plan;
  }

  OpeningSource read_source(const Game& game) const {
    OpeningSource source = opening_source(openings_, game);
    if (source.kind == OpeningKind::File && position_.is_given()) {
      throw InputError(
          "--openings gives the positions; leave out --position, --record and --moves");
    }
    if (shuffles_ && source.kind != OpeningKind::File)
      throw InputError("--shuffle needs --openings FILE");
    if (shuffles_) Random(compute_.seed()).shuffle(source.book);
    return source;
  }

  std::unique_ptr<OutputFile> open_outputs(const Field& field, const OpeningSource& source) {
    std::vector<Path> in_use{source.kind == OpeningKind::File ? openings_ : ""};
    for (const PlayerSpec& spec : field.players) in_use.push_back(spec.model_file);
    in_use.emplace_back(position_.record.value_or(""));
    if (resumes_ && is_sgf(*records_file_))
      throw InputError("SGF does not say who the players were; --resume needs JSON Lines");
    expect_recordable(records_file_.value_or(""), field.start);
    auto writer = text_output(records_file_, in_use);
    in_use.emplace_back(records_file_.value_or(""));
    table_.prepare(standings_.names, in_use);
    return writer;
  }

  void count(const GameRecord& game) {
    standings_.add(game);
    early_end_.add(standings_, game);
  }

  void play(MatchPlan& plan, const State& start, const OpeningSource& source, OutputFile* writer) {
    std::mutex counting;
    const InterruptHandler table_so_far([&] {
      counting.lock();  // For good, so the table is that of the file.
      if (standings_.summary.results.games() > 0) report(*plan.game, true);
    });

    plan.draw_openings(start, source, early_end_.most_openings());
    for (const Pairing& pairing : plan.pairings) {
      if (!pairing.openings ||
          std::ssize(*pairing.openings) >= std::min(pairing.games / 2, early_end_.most_openings()))
        continue;
      warn(
          fmt::format("there are only {} openings, so players without randomness will repeat "
                      "games; ratings count copies once",
                      pairing.openings->size()));
    }

    const TournamentFacts facts = Contest{start, source, {}}.facts();
    ProgressBar bar;
    play_matches(plan, [&](const MatchGame& game) {
      const int white = game.scored.white;
      const int black = game.scored.black;
      GameRecord recorded{game.played.state, {standings_.names[white], standings_.names[black]}};
      recorded.set_result(game.played.result);
      recorded.tournament = facts;
      recorded.tournament->player_checksums = {checksums_[white], checksums_[black]};
      recorded.tournament->opening_steps = game.opening_steps;

      const std::scoped_lock lock(counting);
      if (writer != nullptr) writer->write_line(record_line(*records_file_, recorded));
      count(recorded);
      ++games_played_;
      bar.count(plan.games(), "games");
      return !early_end_.has_come(standings_);
    });
  }

  void report(const Game& game, bool is_interrupted = false) const {
    Json more{{"games_played", games_played_}};
    std::string verdict = early_end_.verdict(standings_, more);
    if (is_interrupted) {
      more["interrupted"] = true;
      verdict += records_file_ ? "These are the games so far; --resume plays the rest.\n"
                               : "These are the games so far.\n";
    }
    table_.report(game, standings_, more, verdict);
  }

  std::vector<std::string> players_;
  std::optional<std::int64_t> games_;
  bool is_gauntlet_ = false;
  std::string openings_ = "doubt";
  bool shuffles_ = false;
  std::optional<std::string> records_file_;
  bool resumes_ = false;
  TableOptions table_;
  EarlyEnd early_end_;
  PositionOptions position_;
  ComputeOptions compute_;

  std::vector<std::string> checksums_;
  Standings standings_;
  std::int64_t games_played_ = 0;
};

}  // namespace

CommandPointer tournament_command() { return std::make_unique<Tournament>(); }

}  // namespace orbital
