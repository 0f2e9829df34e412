#include "training/arena/stopping_rule.hpp"

#include <fmt/format.h>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

Sprt parse_sprt(const std::string& text) {
  const std::vector<std::string> bounds = split(text, ',');
  if (bounds.size() == 2) {
    const Sprt sprt{read_number("--sprt's E0", bounds[0], -1000, 1000),
                    read_number("--sprt's E1", bounds[1], -1000, 1000)};
    if (sprt.elo0 < sprt.elo1) return sprt;
  }
  throw InputError("--sprt takes two Elo leads, the smaller first, such as 0,20; not " +
                   quote(text));
}

/// The whole pairs of player 0, who may have begun as Black in a file that is resumed.
Tally first_players_pairs(const Standings& standings) {
  Tally own;
  for (const Tally& tally : standings.scorer.tallies()) {
    for (int white = 0; white < 3; ++white) {
      for (int black = 0; black < 3; ++black) {
        own.pairs[white][black] += std::llround(
            tally.first == 0 ? tally.evidence(white, black) : tally.evidence(2 - black, 2 - white));
      }
    }
  }
  return own;
}

}  // namespace

void EarlyEnd::declare(Arguments& arguments) {
  arguments.option("--sprt", "E0,E1",
                   "Stop once the first player's lead is shown to be E0 or E1 Elo",
                   [this](const std::string& value) { sprt_ = parse_sprt(value); });
  arguments.integer("--match", match_points_, 1, 1'000'000,
                    "Stop once a player has this many points");
}

void EarlyEnd::check(std::size_t players) const {
  if (sprt_ && match_points_) throw InputError("give either --sprt or --match");
  if (is_wanted() && players != 2) throw InputError("--sprt and --match need exactly two players");
}

void EarlyEnd::add(const Standings& standings, const GameRecord& game) {
  const Result result = *game.result();
  if (result.winner)
    points_[game.players[index_of(*result.winner)] == standings.names[0] ? 0 : 1] += result.points;
}

bool EarlyEnd::has_come(const Standings& standings) const {
  if (match_points_) return std::max(points_[0], points_[1]) >= *match_points_;
  return sprt_ && sprt_->verdict(first_players_pairs(standings)) != Sprt::Verdict::Undecided;
}

std::string EarlyEnd::verdict(const Standings& standings, Json& json) const {
  if (sprt_) {
    const Tally tally = first_players_pairs(standings);
    const int index = static_cast<int>(sprt_->verdict(tally));
    const double ratio = sprt_->log_likelihood_ratio(tally);
    json["sprt"] = {{"elo0", sprt_->elo0},
                    {"elo1", sprt_->elo1},
                    {"llr", ratio},
                    {"bound", Sprt::bound()},
                    {"verdict", std::array{"undecided", "H0", "H1"}[index]}};
    const std::array<std::string, 3> words{
        "undecided; allow more --games or openings",
        fmt::format("H0: the lead is {} Elo or less, rather than {}", sprt_->elo0, sprt_->elo1),
        fmt::format("H1: the lead is {} Elo or more, rather than {}", sprt_->elo1, sprt_->elo0)};
    return fmt::format("SPRT for {}: {} (log-likelihood ratio {:.2f}, bounds ±{:.2f})\n",
                       printable(standings.names[0]), words[index], ratio, Sprt::bound());
  }
  if (!match_points_) return "";
  const int leader = points_[0] >= points_[1] ? 0 : 1;
  const bool is_won = has_come(standings);
  json["match"] = {{"target", *match_points_},
                   {"points", points_},
                   {"winner", is_won ? Json(standings.names[leader]) : Json()}};
  return fmt::format("Match to {}: {} {} by {} points to {}\n", *match_points_,
                     printable(standings.names[leader]), is_won ? "wins" : "stands, unfinished,",
                     points_[leader], points_[1 - leader]);
}

}  // namespace orbital
