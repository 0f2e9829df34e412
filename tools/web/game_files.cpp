#include "tools/web/game_files.hpp"

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/position_line.hpp"
#include "core/records/json_record.hpp"
#include "core/records/position_request.hpp"
#include "core/records/record_files.hpp"
#include "core/records/sgf.hpp"
#include "core/records/variations.hpp"
#include "core/support/log.hpp"

namespace orbital {
namespace {

/// The page lists every line, and keeps them in its address.
constexpr std::size_t kMostLinesShown = 200;

/// What is pasted is one game, even if its steps span lines.
std::string with_steps_joined(const std::string& bytes) {
  LineReader input("the text", bytes);
  if (!has_a_game_each_line(input)) return bytes;
  const std::string text = decode_text(bytes, input.character_set());
  const bool has_whole_records = trim(text.substr(0, text.find_first_of("\r\n"))).ends_with('}');
  // The mark keeps the text from being decoded again in another character set.
  return has_whole_records ? bytes
                           : "\uFEFF" + replace_all(replace_all(text, "\r", " "), "\n", " ");
}

std::string outcome_in_words(const GameRecord& record) {
  const std::optional<Result> result = record.result();
  if (!result) return record.tree.fact("RE").value_or("");
  if (!result->winner) return "draw";
  std::string text = fmt::format("{} wins", name_of(*result->winner));
  if (const std::optional<double> margin = record.margin())
    return fmt::format("{} by {}", text, *margin);
  if (result->reason == "resigned") return text + " by resignation";
  return record.is_forfeit() ? text + " by forfeit or on time" : text;
}

/// Lists pairs of a label and a text.
Json about_json(const GameRecord& record) {
  static constexpr std::array<std::pair<const char*, const char*>, 16> kLabels{
      {{"BR", "Black's rank"},
       {"WR", "White's rank"},
       {"GN", "Name"},
       {"EV", "Event"},
       {"RO", "Round"},
       {"DT", "Date"},
       {"PC", "Place"},
       {"RU", "Rules"},
       {"HA", "Handicap"},
       {"TM", "Time"},
       {"OT", "Overtime"},
       {"GC", "Remarks"},
       {"AN", "Comments by"},
       {"SO", "Source"},
       {"US", "Entered by"},
       {"CP", "Copyright"}}};
  Json about = Json::array();
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) about.push_back(Json::array({label, text}));
  };
  add("Black", record.players[index_of(Side::Black)]);
  add("White", record.players[index_of(Side::White)]);
  add("Result", outcome_in_words(record));
  for (const auto& [property, label] : kLabels) add(label, record.tree.fact(property).value_or(""));
  return about;
}

Json opened_json(GameRecord record) {
  Json opened = record_json(record);
  opened["about"] = about_json(record);
  const bool is_counted = is_go(record.state.game()) && record.state.finished();
  if (const auto dead = is_counted ? marked_dead_stones(record) : std::nullopt)
    opened["dead"] = names_of(record.state.game(), *dead);

  const Variations variations(record);
  std::vector<Variations::Line> lines = variations.lines(kMostLinesShown + 1);
  if (lines.size() > kMostLinesShown) {
    lines.pop_back();
    warn(fmt::format("only the first {} lines are shown, but all are saved", kMostLinesShown));
  }
  State start = record.state;
  start.rewind(0);
  opened["lines"] = opened["comments"] = Json::array();
  for (std::size_t number = 0; number < lines.size(); ++number) {
    opened["lines"].push_back(line_names(start, lines[number]));
    // A comment is listed with the first line that reaches it.
    std::ptrdiff_t shared = -1;
    for (const Variations::Line& earlier : std::span(lines).first(number))
      shared =
          std::max(shared, std::ranges::mismatch(earlier, lines[number]).in1 - earlier.begin());
    const std::vector<std::string> comments = variations.comments(lines[number]);
    for (auto at = shared + 1; at < std::ssize(comments); ++at) {
      if (!comments[at].empty())
        opened["comments"].push_back({{"line", number}, {"at", at}, {"text", comments[at]}});
    }
  }
  return opened;
}

/// A result belongs to its line. If another becomes the main one, it stays there as a comment.
void set_main_line(GameRecord& record, const State& main_line) {
  if (main_line.continues(record.state) && record.state.continues(main_line)) return;
  if (record.state.steps() > 0) {
    Variations variations(record);
    std::string& comment = variations.add(played_actions(record.state)).comment;
    if (record.verdict)
      comment += fmt::format("{}Result: {}", comment.empty() ? "" : "\n", outcome_in_words(record));
  }
  record = {.state = main_line, .players = record.players, .tree = std::move(record.tree)};
}

}  // namespace

Json open_game(const Json& request, const Game& game) {
  const InputEncoding encoding(text_field(request, "encoding").value_or(InputEncoding::current()));
  const std::optional<std::string> name = text_field(request, "name");
  const std::string bytes = text_field(request, "text").value_or("");
  std::optional<std::int64_t> wanted;
  if (const auto number = text_field(request, "number"))
    wanted = read_integer("number", *number, 1, PositionRequest::kNumbers.high);

  Json titles = Json::array();
  Json opened;
  std::vector<std::string> faults;
  const auto visit = [&](const WrittenGame& written) {
    titles.push_back(written.title());
    if (wanted ? std::ssize(titles) != wanted : !opened.is_null()) return true;
    try {
      opened = opened_json(written.record(&game, text_field(request, "position")));
      opened["number"] = titles.size();
    } catch (const InputError& error) {
      faults.push_back(written.place + ": " + error.what());
    }
    return true;
  };
  find_games(
      LineReader(printable(name.value_or("the text")), name ? bytes : with_steps_joined(bytes)),
      visit, [&](const std::string& fault) { faults.push_back(fault); });
  if (opened.is_null())
    throw InputError(faults.empty() ? "there is no such game in it" : faults[0]);
  if (!faults.empty()) warn(split(faults[0], '\n')[0]);
  opened["games"] = std::move(titles);
  return opened;
}

Json save_game(const Json& request, const State& main_line) {
  State start = main_line;
  start.rewind(0);
  GameRecord record{main_line};
  if (const Json* opened = find_field(request, "record")) {
    record = record_from_json(*opened, &start.game());
    if (!record.state.continues(start)) throw InputError("the record has another game or start");
    set_main_line(record, main_line);
  }
  for (const Side side : {Side::White, Side::Black}) {
    std::string& player = record.players[index_of(side)];
    if (player.empty()) player = text_field(request, name_of(side)).value_or("");
  }
  const Json* branches = find_field(request, "branches");
  if (!record.tree.empty() || (branches != nullptr && !branches->empty())) {
    Variations variations(record);
    for (const Json& steps : branches != nullptr ? *branches : Json::array()) {
      State line = start;
      play_steps(line, step_names(steps));
      variations.add(played_actions(line));
    }
  }
  if (const auto loser = text_field(request, "resigned"))
    record.set_result(Result::win(opponent(read_side("resigned", *loser)), "resigned"));
  if (const Json* dead = find_field(request, "dead"))
    write_count(record, stones_named(main_line, step_names(*dead)));

  const std::string name =
      start.game().info().name + (text_field(request, "format") == "sgf" ? ".sgf" : ".jsonl");
  expect_recordable(name, main_line);
  return {{"name", name}, {"text", record_line(name, record) + '\n'}};
}

}  // namespace orbital
