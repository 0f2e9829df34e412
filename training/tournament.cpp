#include "training/tournament.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "core/records/record_files.hpp"
#include "core/support/interrupt.hpp"
#include "core/support/log.hpp"
#include "training/arena/entrants.hpp"
#include "training/arena/resume.hpp"

namespace orbital {
namespace {

Lineup checked_lineup(const TournamentRequest& request) {
  if (request.resumes && !request.out)
    throw InputError("--resume needs the file of games: give --out FILE");
  if (request.resumes && is_sgf(*request.out))
    throw InputError("SGF does not say who the players were; --resume needs JSON Lines");
  if (request.sprt && request.match_points) throw InputError("give either --sprt or --match");
  Lineup lineup = enter_players(request.players, request.position, request.compute);
  if ((request.sprt || request.match_points) && lineup.players.size() != 2)
    throw InputError("--sprt and --match need exactly two players");
  expect_recordable(request.out.value_or(""), lineup.start);
  return lineup;
}

OpeningSource openings_of(const TournamentRequest& request, const Game& game) {
  OpeningSource source = opening_source(request.openings, game);
  if (source.kind == OpeningKind::File && request.position.is_given())
    throw InputError("--openings gives the positions; leave out --position, --record and --moves");
  if (request.shuffles && source.kind != OpeningKind::File)
    throw InputError("--shuffle needs --openings FILE");
  if (request.shuffles) Random(request.compute.seed()).shuffle(source.book);
  return source;
}

class Tournament {
 public:
  Tournament(const TournamentRequest& request, const Lineup& lineup)
      : request_(request),
        contest_{lineup.start, openings_of(request, lineup.start.game()), {}},
        plan_{.game = &lineup.start.game(),
              .seed = request.compute.seed(),
              .threads = request.compute.threads} {
    if (request.sprt) stopping_.sprt = {*request.sprt};
    if (request.match_points) stopping_.match = {*request.match_points};
    std::vector<Path> in_use{contest_.openings.book.empty() ? "" : request.openings,
                             request.position.record.value_or("")};
    for (const PlayerSpec& player : lineup.players) {
      plan_.enter(player, request.compute.on_every_thread(lineup.players.size()));
      standings_.number_of(player.name);
      contest_.player_checksums.push_back(player_checksum(player));
      in_use.push_back(player.model_file());
    }
    pair_players(lineup.challengers);
    records_ = text_output(request.out, in_use);
    in_use.emplace_back(request.out.value_or(""));
    table_.emplace(request.table, standings_.names, in_use);
  }

  TournamentResult run() {
    if (request_.resumes) {
      records_->resume();
      resume_plan(plan_, contest_, *request_.out, [this](const GameRecord& game) { count(game); });
    }
    for (const Pairing& pairing : plan_.pairings)
      standings_.scorer.introduce(pairing.first, pairing.second);
    standings_.opening_kinds.insert(name_of(contest_.openings.kind));
    if (!stopping_.is_met()) play();
    return result(false);
  }

 private:
  void pair_players(int challengers) {
    const int unless_stopped = request_.players.size() == 1 ? 20 : 100;
    plan_.pair_all(
        request_.games.value_or(stopping_.sprt || stopping_.match ? 2000 : unless_stopped));
    std::erase_if(plan_.pairings, [&](const Pairing& pairing) {
      return request_.is_gauntlet && (pairing.first >= challengers || pairing.second < challengers);
    });
    if (plan_.pairings.empty())
      throw InputError("--gauntlet needs an opponent for the first player");
  }

  void draw_openings() {
    // A match is over long before its limit, and more openings would only make each of them longer.
    const std::int64_t most =
        stopping_.match ? std::min(2 * stopping_.match->target, kMostOpenings) : kMostOpenings;
    plan_.draw_openings(contest_.start, contest_.openings, most);
    for (const Pairing& pairing : plan_.pairings) {
      if (!pairing.openings || std::ssize(*pairing.openings) >= std::min(pairing.games / 2, most))
        continue;
      warn(
          fmt::format("there are only {} openings, so players without randomness will repeat "
                      "games; ratings count copies once",
                      pairing.openings->size()));
    }
  }

  void play() {
    std::mutex counting;
    const InterruptHandler table_so_far([&] {
      counting.lock();  // The lock is never released, so the table agrees with the file.
      if (standings_.summary.results.games() > 0) request_.on_interrupt(result(true));
    });
    draw_openings();
    const TournamentFacts facts = contest_.facts();
    ProgressCounter progress(request_.on_progress, plan_.games(), "games");
    play_matches(plan_, [&](const MatchGame& game) {
      const int white = game.scored.white;
      const int black = game.scored.black;
      GameRecord record{game.played.state, {standings_.names[white], standings_.names[black]}};
      record.set_result(game.played.result);
      record.tournament = facts;
      record.tournament->player_checksums = {contest_.player_checksums[white],
                                             contest_.player_checksums[black]};
      record.tournament->opening_steps = game.opening_steps;
      const std::scoped_lock lock(counting);
      if (records_) records_->write_line(record_line(*request_.out, record));
      count(record);
      ++games_played_;
      progress.add();
      return !stopping_.is_met();
    });
  }

  void count(const GameRecord& game) {
    standings_.add(game);
    stopping_.add(standings_, game);
  }

  TournamentResult result(bool is_interrupted) const {
    return {table_->make(*plan_.game, standings_), games_played_, stopping_, is_interrupted};
  }

  const TournamentRequest& request_;
  Contest contest_;
  MatchPlan plan_;
  Standings standings_;
  StoppingRule stopping_;
  std::unique_ptr<OutputFile> records_;
  std::optional<TableMaker> table_;
  std::int64_t games_played_ = 0;
};

}  // namespace

Json TournamentResult::json() const {
  Json json = table.json();
  json["games_played"] = games_played;
  if (const std::optional<SprtResult>& sprt = stopping.sprt) {
    json["sprt"] = {
        {"elo0", sprt->test.elo0},
        {"elo1", sprt->test.elo1},
        {"llr", sprt->log_likelihood_ratio},
        {"bound", Sprt::bound()},
        {"verdict", std::array{"undecided", "H0", "H1"}[static_cast<int>(sprt->verdict())]}};
  }
  if (const std::optional<MatchResult>& match = stopping.match) {
    json["match"] = {
        {"target", match->target},
        {"points", match->points},
        {"winner", match->is_won() ? Json(table.standings.names[match->leader()]) : Json()}};
  }
  if (is_interrupted) json["interrupted"] = true;
  return json;
}

TournamentResult tournament(const TournamentRequest& request) {
  return Tournament(request, checked_lineup(request)).run();
}

}  // namespace orbital
