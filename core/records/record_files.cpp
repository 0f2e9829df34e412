#include "core/records/record_files.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/json_record.hpp"
#include "core/records/sgf.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kLargestSgf = 128 * kMegabyte;

/// Steps may be numbered as in `1. d4`, or written as one word if each is a character.
GameRecord record_of_steps(const std::string& line, const Game* game) {
  if (game == nullptr) throw InputError("a list of steps names no game: add --game");
  std::vector<std::string> steps = split_words(replace_all(line, "\"", ""), ",;[]");
  std::erase_if(steps, [](const std::string& word) {
    return word.ends_with('.') && parse_integer(word.substr(0, word.size() - 1));
  });
  GameRecord record{State(*game)};
  const auto is_character = [](const std::string& name) { return name.size() == 1; };
  if (steps.size() == 1 && std::ranges::all_of(legal_step_names(record.state), is_character)) {
    const std::string word = std::exchange(steps, {})[0];
    for (const char step : word) steps.emplace_back(1, step);
  }
  play_steps(record.state, steps);
  return record;
}

GameRecord record_of_line(const std::string& line, const Game* game) {
  const bool is_json = line.starts_with('{') || line.starts_with("[{") || line == "[";
  return is_json ? record_from_json(parse_json_line(line), game) : record_of_steps(line, game);
}

/// Returns whether reading should go on.
bool visit_game(const RecordReading& reading, const std::string& place,
                const std::function<GameRecord()>& read) {
  std::string fault;
  try {
    return reading.visit(read());
  } catch (const InputError& error) {
    fault = place + ": " + error.what();
  }
  reading.on_fault(fault);
  return true;
}

/// Broken syntax ends the file, since the start of the next game cannot be found.
void read_sgf_records(LineReader& input, const RecordReading& reading) {
  const std::string bytes = input.rest(kLargestSgf);
  std::optional<SgfReader> games;
  for (std::int64_t number = 1;; ++number) {
    const std::string place = fmt::format("{}, game {}", input.name(), number);
    std::optional<std::vector<SgfNode>> nodes;
    try {
      if (!games) games.emplace(bytes);
      nodes = games->next_main_line();
    } catch (const InputError& error) {
      return reading.on_fault(place + ": " + error.what());
    }
    if (!nodes || !visit_game(reading, place, [&] { return record_of_sgf(*nodes); })) return;
  }
}

}  // namespace

bool is_sgf(const std::string& file) { return lower_case(file).ends_with(".sgf"); }

void read_records(LineReader&& input, const RecordReading& reading) {
  if (is_sgf(input.name()) || input.starts_with('(')) return read_sgf_records(input, reading);
  const auto take = [&](const LineReader::Line& line) {
    return visit_game(reading, line.place, [&] { return record_of_line(line.text, reading.game); });
  };
  input.visit(take, reading.on_fault);
}

GameRecord first_record(LineReader&& input, const Game* fallback) {
  const std::string name = input.name();
  std::optional<GameRecord> first;
  read_records(std::move(input), {fallback, [&](GameRecord record) {
                                    first = std::move(record);
                                    return false;
                                  }});
  if (!first) throw InputError(name + " holds no game");
  return std::move(*first);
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
