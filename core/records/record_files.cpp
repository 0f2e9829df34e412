#include "core/records/record_files.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/json_record.hpp"
#include "core/records/othello_archives.hpp"
#include "core/records/sgf.hpp"
#include "core/records/sgf_syntax.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// SGF, PGN and plain JSON are read whole.
constexpr std::size_t kLargestWholeFile = 128 * kMegabyte;
/// The format shows within so many bytes, even after the headers of a mail.
constexpr std::size_t kBytesToTellFormat = 4096;

enum class FileFormat { Lines, PlainJson, Sgf, Pgn, Wthor };

FileFormat format_of(LineReader& input) {
  const std::string name = lower_case(input.name());
  const std::string_view bytes = input.peek(kBytesToTellFormat);
  if (name.ends_with(".wtb") || starts_as_wthor(bytes)) return FileFormat::Wthor;
  const std::string text(trim(decode_text(bytes, input.character_set(), InvalidBytes::Replaced)));
  if (is_sgf(name) || (!text.starts_with('{') && !text.starts_with('[') && holds_sgf(text)))
    return FileFormat::Sgf;
  if (name.ends_with(".pgn") || starts_as_pgn(text)) return FileFormat::Pgn;
  return trim(text.substr(0, text.find_first_of("\r\n"))) == "{" ? FileFormat::PlainJson
                                                                 : FileFormat::Lines;
}

bool is_json_text(const std::string& line) {
  return line.starts_with('{') || line.starts_with("[{") || line == "[";
}

/// Steps may be written as one word if each is a character.
GameRecord record_of_steps(const std::string& line, State start) {
  std::vector<std::string> steps = split_words(replace_all(line, "\"", ""), ",;[]");
  GameRecord record{std::move(start)};
  const auto is_character = [](const std::string& name) { return name.size() == 1; };
  if (steps.size() == 1 && std::ranges::all_of(legal_step_names(record.state), is_character)) {
    const std::string word = std::exchange(steps, {})[0];
    for (const char step : word) steps.emplace_back(1, step);
  }
  play_steps(record.state, steps);
  if (record.state.steps() == 0 && line != "[]") throw InputError("it has no step");
  const auto score = steps.empty() ? std::nullopt : parse_score(steps.back());
  if (score && record.state.game().offers().has_transcripts && !record.state.finished()) {
    const auto [black, white] = *score;
    const Side winner = black > white ? Side::Black : Side::White;
    record.set_result(
        black == white ? Result::draw("adjudicated") : Result::win(winner, "adjudicated"),
        std::abs(black - white));
  }
  return record;
}

/// A list of steps goes on in a line that begins with a later number than 1, as in `2. c3`.
bool continues_steps(const std::string& line) {
  const std::size_t dot = line.find('.');
  return dot != std::string::npos && parse_integer(line.substr(0, dot)) > 1;
}

void find_lines(LineReader& input, const std::function<bool(const WrittenGame&)>& visit,
                const OnFault& on_fault) {
  std::optional<LineReader::Line> held;
  bool goes_on = true;
  const auto give_held = [&] {
    if (const auto line = std::exchange(held, std::nullopt))
      goes_on = visit({line->place, line->text});
    return goes_on;
  };
  const auto take = [&](const LineReader::Line& line) {
    if (held && continues_steps(line.text)) {
      held->text.append(" ").append(line.text);
      return true;
    }
    if (!give_held()) return false;
    held = line;
    return !is_json_text(line.text) || give_held();
  };
  input.visit([&](const LineReader::Line& line) { return goes_on && take(line); },
              [&](const std::string& fault) {
                if (give_held()) on_fault(fault);
              });
  give_held();
}

/// `open` makes a reader, whose `next_game` gives each tree.
template <class Open>
void find_trees(const std::string& name, Open open,
                const std::function<bool(const WrittenGame&)>& visit, const OnFault& on_fault) {
  std::optional<decltype(open())> reader;
  for (std::int64_t number = 1;; ++number) {
    const std::string place = fmt::format("{}, game {}", name, number);
    std::optional<GameTree> tree;
    try {
      if (!reader) reader = open();
      tree = reader->next_game();
    } catch (const InputError& error) {
      return on_fault((reader ? place : name) + ": " + error.what());
    }
    if (!tree || !visit({place, std::move(*tree)})) return;
  }
}

}  // namespace

bool is_sgf(const std::string& file) { return lower_case(file).ends_with(".sgf"); }

std::string WrittenGame::title() const {
  const auto pairing = [](const std::string& black, const std::string& white) {
    return fmt::format("{} (Black) against {} (White)", black, white);
  };
  if (const auto* tree = std::get_if<GameTree>(&content)) {
    std::string text = pairing(tree->fact("PB").value_or("?"), tree->fact("PW").value_or("?"));
    for (const char* property : {"RE", "GN", "EV", "DT"}) {
      if (const auto fact = tree->fact(property)) text.append(", ").append(*fact);
    }
    return text;
  }
  constexpr std::size_t kLongestTitle = 40;
  const auto& text = std::get<std::string>(content);
  const Json line = Json::parse(text, nullptr, false);
  const auto shown = [&](const char* key) {
    const Json::json_pointer field(key);
    return line.contains(field) && line[field].is_string() ? line[field].get<std::string>() : "?";
  };
  if (shown("/white") == "?") return text.substr(0, kLongestTitle);
  const std::string winner = shown("/result/winner");
  return pairing(shown("/black"), shown("/white")) + (winner == "?" ? "" : ", " + winner + " wins");
}

GameRecord WrittenGame::record(const Game* fallback,
                               const std::optional<std::string>& position) const {
  if (const auto* tree = std::get_if<GameTree>(&content)) return record_of_tree(*tree, place);
  const auto& text = std::get<std::string>(content);
  if (is_json_text(text)) return record_from_json(parse_json_line(text), fallback);
  if (fallback == nullptr) throw InputError("a list of steps names no game: add --game");
  return record_of_steps(text, position ? State(*fallback, *position) : State(*fallback));
}

bool has_a_game_each_line(LineReader& input) { return format_of(input) == FileFormat::Lines; }

void find_games(LineReader&& input, const std::function<bool(const WrittenGame&)>& visit,
                const OnFault& on_fault) {
  const std::string& name = input.name();
  const auto text = [&] {
    return decode_text(input.rest(kLargestWholeFile), input.character_set());
  };
  const auto sgf = [&] {
    return SgfReader(input.rest(kLargestWholeFile), input.character_set(), name);
  };
  switch (format_of(input)) {
    case FileFormat::Lines:
      return find_lines(input, visit, on_fault);
    case FileFormat::Sgf:
      return find_trees(name, sgf, visit, on_fault);
    case FileFormat::Pgn:
      return find_trees(name, [&] { return PgnReader(text()); }, visit, on_fault);
    case FileFormat::Wthor:
      return find_trees(name, [&] { return WthorReader(input); }, visit, on_fault);
    case FileFormat::PlainJson:
      visit({name, std::string(trim(text()))});
  }
}

void read_records(LineReader&& input, const RecordReading& reading) {
  const auto visit = [&](const WrittenGame& game) {
    std::string fault;
    try {
      return reading.visit(game.record(reading.game));
    } catch (const InputError& error) {
      fault = game.place + ": " + error.what();
    }
    reading.on_fault(fault);
    return true;
  };
  find_games(std::move(input), visit, reading.on_fault);
}

GameRecord read_record(LineReader&& input, const Game* fallback, std::int64_t number) {
  const std::string name = input.name();
  std::optional<WrittenGame> wanted;
  std::int64_t count = 0;
  find_games(std::move(input), [&](const WrittenGame& game) {
    if (++count == number) wanted = game;
    return !wanted;
  });
  if (count == 0) throw InputError(name + " holds no game");
  if (!wanted)
    throw InputError(fmt::format("{} has no game {}: its last is {}", name, number, count));
  try {
    return wanted->record(fallback);
  } catch (const InputError& error) {
    throw InputError(wanted->place + ": " + error.what());
  }
}

void expect_recordable(const std::string& file, const State& start) {
  if (is_sgf(file) && start.game().offers().sgf_number == 0) {
    throw InputError("SGF holds only Go and Othello; write " + start.game().name() +
                     " to a .jsonl file");
  }
  record_line(file, {start});
}

std::string record_line(const std::string& file, const GameRecord& record) {
  return is_sgf(file) ? sgf_of_record(record) : json_line(record_json(record));
}

}  // namespace orbital
