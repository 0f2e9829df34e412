#include "core/record_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/record.hpp"
#include "core/sgf.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kLargestSgf = 128 * kMegabyte;

/// Returns whether `work` threw no InputError.
bool attempt(const std::function<void()>& work, const std::string& place,
             const std::function<void(const std::string&)>& skip) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    skip(place + error.what());
    return false;
  }
}

}  // namespace

bool is_sgf(const std::string& file) { return lower_case(file).ends_with(".sgf"); }

void for_each_record(const std::string& file, const std::function<void(const Json&)>& visit,
                     std::int64_t most) {
  if (!is_sgf(file))
    return for_each_line(
        file, [&](const std::string& line) { visit(parse_json_line(line)); }, most);
  const std::string bytes = read_file(file, kLargestSgf);
  std::int64_t number = 1;
  try {
    for_each_sgf_game(bytes, [&](const std::vector<SgfNode>& nodes) {
      visit(record_of_sgf(nodes));
      return number++ < most;
    });
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, game {}: {}", printable(file), number, error.what()));
  }
}

Json record_of_line(const std::string& line, const Game* game) {
  if (line.starts_with('{')) return parse_json_line(line);
  if (game == nullptr) throw InputError("a list of steps names no game: add --game");
  std::vector<std::string> steps = split_words(replace_all(line, "\"", ""), ",;[]");
  std::erase_if(steps, [](const std::string& word) {
    return word.ends_with('.') && parse_integer(word.substr(0, word.size() - 1));
  });
  const auto is_character = [](const std::string& name) { return name.size() == 1; };
  if (steps.size() == 1 && std::ranges::all_of(legal_step_names(State(*game)), is_character)) {
    const std::string word = std::exchange(steps, {})[0];
    for (const char step : word) steps.emplace_back(1, step);
  }
  return {{"game", game->name()}, {"moves", steps}};
}

void for_each_readable_game(const std::string& file, const Game* game,
                            const std::function<void(const Json&)>& visit,
                            const std::function<void(const std::string&)>& skip) {
  if (is_sgf(file)) {
    const std::string bytes = read_file(file, kLargestSgf);
    std::int64_t number = 0;
    const auto take = [&](const std::vector<SgfNode>& nodes) {
      attempt([&] { visit(record_of_sgf(nodes)); },
              fmt::format("{}, game {}: ", printable(file), ++number), skip);
      return true;
    };
    attempt([&] { for_each_sgf_game(bytes, take); }, printable(file) + ", to its end: ", skip);
    return;
  }
  for (LineReader reader(file);;) {
    std::optional<LineReader::Line> line;
    if (!attempt([&] { line = reader.next(); }, "", skip)) continue;
    if (!line) return;
    attempt([&] { visit(record_of_line(line->text, game)); }, line->place + ": ", skip);
  }
}

void expect_recordable(const std::string& file, const State& start) {
  if (is_sgf(file) && start.game().offers().sgf_number == 0) {
    throw InputError("SGF holds only Go and Othello; write " + start.game().name() +
                     " to a .jsonl file");
  }
  record_line(file, game_record(start, std::nullopt, "", ""));
}

std::string record_line(const std::string& file, const Json& record) {
  return is_sgf(file) ? sgf_of_record(record) : json_line(record);
}

}  // namespace orbital
