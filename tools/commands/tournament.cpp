
#include <fmt/format.h>

#include "core/record.hpp"
#include "core/support/input_error.hpp"
#include "core/support/log.hpp"
#include "core/support/output_file.hpp"
#include "tools/cli/entrants.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/standings.hpp"
#include "training/match/best_model.hpp"
#include "training/match/match.hpp"
#include "training/rating/sprt.hpp"
#include "training/run/run_paths.hpp"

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

class Tournament final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Play every player against every other, and rate them",
                       "tournament runs/neutron mcts:sims=1000 greedy --games 100", players_help());
    arguments.positional("PLAYER", Arguments::Count::Any,
                         "Two or more; or one run, to rate its checkpoints",
                         [this](const std::string& value) { players_.push_back(value); });
    arguments.integer("--games", games_, 1, 100'000'000,
                      "Games for each pair (default 100; 20 for one run; with --sprt or --match, "
                      "the most: 2000)");
    arguments.text("--openings", "FILE", openings_file_,
                   "Openings as JSON Lines (default: random ones)");
    arguments.text("--out", "FILE", records_file_, "Write the games as JSON Lines");
    arguments.text("--csv", "[FILE]", csv_file_,
                   "Write the rating table as CSV; with no FILE, print it");
    arguments.text("--anchor", "NAME", anchor_, "Rate this player 0 (default: ratings average 0)");
    arguments.option("--sprt", "E0,E1",
                     "Stop once the first player's lead is shown to be E0 or E1 Elo",
                     [this](const std::string& value) { sprt_ = parse_sprt(value); });
    arguments.integer("--match", match_points_, 1, 1'000'000,
                      "Stop once a player has this many points");
    position_.declare(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    const MatchPlan plan = make_plan();
    Standings standings;
    for (const Entrant& entrant : plan.entrants) standings.names.push_back(entrant.name);
    const std::optional<int> anchor = find_anchor(standings.names);
    const auto writer = text_output(records_file_, files_in_use_);
    files_in_use_.emplace_back(records_file_.value_or(""));
    const auto csv = text_output(prints_csv() ? std::nullopt : csv_file_, files_in_use_);
    ProgressBar bar;
    standings.tallies = play_matches(plan, [&](const MatchGame& game) {
      const PlayedGame& played = game.played;
      if (writer) {
        writer->write_line(
            json_line(game_record(played.state, played.result, standings.names[game.white],
                                  standings.names[game.black])));
      }
      standings.summary.add(played.state, played.result);
      bar.count(plan.games(), "games");
      return goes_on_after(game);
    });
    standings.ratings =
        fit_ratings(static_cast<int>(standings.names.size()), standings.tallies, anchor);
    report(*plan.game, standings);
    if (csv) csv->write(standings_csv(standings));
    return Done;
  }

 private:
  static void expect_no_player(const std::string& file) {
    const PlayerName name(file.substr(0, file.find(':')));
    if (std::ranges::count(player_kinds(), name.kind) == 0 && !RunPaths(name.text).is_run() &&
        name.text.find(".safetensors") == std::string::npos)
      return;
    throw InputError("--csv would take the player " + quote(file) +
                     " as its file; put --csv last, or give it a file");
  }

  bool stops_early() const { return sprt_ || match_points_; }
  bool prints_csv() const { return csv_file_ == "" || csv_file_ == "-"; }

  MatchPlan make_plan() {
    if (csv_file_ && !prints_csv()) expect_no_player(*csv_file_);
    if (sprt_ && match_points_) throw InputError("give either --sprt or --match");
    if (stops_early() && players_.size() != 2)
      throw InputError("--sprt and --match need exactly two players");
    if (json_ && prints_csv())
      throw InputError("--json and --csv would both print: give --csv a file");
    if (openings_file_ && (position_.position || position_.moves)) {
      throw InputError("--openings gives the positions; leave out --position and --moves");
    }
    const Field field = enter_players(players_, position_, compute_);
    const Game& game = field.start.game();
    MatchPlan plan{.game = &game, .seed = compute_.seed(), .threads = compute_.threads};
    const Resources each =
        compute_.resources(compute_.threads, static_cast<int>(field.players.size()));
    for (const PlayerSpec& spec : field.players)
      plan.entrants.push_back({spec.name, player_factory(spec, game, each)});
    for (const PlayerSpec& spec : field.players) files_in_use_.push_back(spec.model_file);
    files_in_use_.emplace_back(openings_file_.value_or(""));
    const int usual_games = players_.size() == 1 ? 20 : 100;
    plan.pair_all(games_.value_or(stops_early() ? 2000 : usual_games));
    if (openings_file_) {
      plan.openings = read_openings(*openings_file_, game);
    } else {
      // A match is over long before its limit, and more openings would only make them longer.
      plan.draw_openings(field.start, match_points_ ? 2 * *match_points_ : kMostOpenings);
    }
    if (!match_points_ && 2 * std::ssize(plan.openings) < plan.pairings.front().games) {
      warn(
          fmt::format("there are only {} openings, so players without randomness will repeat "
                      "games; ratings count copies once",
                      plan.openings.size()));
    }
    return plan;
  }

  std::optional<int> find_anchor(const std::vector<std::string>& names) const {
    if (!anchor_) return std::nullopt;
    const auto found = std::ranges::find(names, *anchor_);
    if (found != names.end()) return found - names.begin();
    throw InputError("--anchor " + quote(*anchor_) + " is not among the players; " +
                     printable(suggestion(*anchor_, names)));
  }

  bool goes_on_after(const MatchGame& game) {
    const Result& result = game.played.result;
    if (match_points_ && result.winner) {
      return (points_[result.winner == Side::White ? game.white : game.black] += result.points) <
             *match_points_;
    }
    return !sprt_ || sprt_->verdict(game.tallies.front()) == Sprt::Verdict::Undecided;
  }

  /// Adds the outcome of `--sprt` or `--match` to `json`, and returns it in words.
  std::string verdict(const Standings& standings, Json& json) const {
    if (sprt_) {
      const Tally& tally = standings.tallies.front();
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
    const bool is_won = points_[leader] >= *match_points_;
    json["match"] = {{"target", *match_points_},
                     {"points", points_},
                     {"winner", is_won ? Json(standings.names[leader]) : Json()}};
    return fmt::format("Match to {}: {} {} by {} points to {}\n", *match_points_,
                       printable(standings.names[leader]), is_won ? "wins" : "stands, unfinished,",
                       points_[leader], points_[1 - leader]);
  }

  void report(const Game& game, const Standings& standings) const {
    Json json{{"game", game.name()}};
    json.update(standings_json(standings));
    const std::string in_words = verdict(standings, json);
    if (prints_csv()) {
      print(standings_csv(standings));
      if (!in_words.empty()) note(std::string(trim(in_words)));
      return;
    }
    print(json_ ? json_line(json) + '\n' : standings_view(standings) + in_words);
  }

  std::vector<std::string> players_;
  std::optional<std::int64_t> games_;
  std::optional<std::string> openings_file_;
  std::optional<std::string> records_file_;
  std::optional<std::string> csv_file_;
  std::optional<std::string> anchor_;
  std::optional<Sprt> sprt_;
  std::optional<std::int64_t> match_points_;
  PositionOptions position_;
  ComputeOptions compute_;
  bool json_ = false;
  std::array<std::int64_t, 2> points_{};
  std::vector<Path> files_in_use_;
};

}  // namespace

CommandPointer tournament_command() { return std::make_unique<Tournament>(); }

}  // namespace orbital
