#include "core/record_files.hpp"

#include <fmt/format.h>

#include "core/record.hpp"
#include "core/sgf.hpp"
#include "core/support/input_error.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/text.hpp"

namespace orbital {

bool is_sgf(const std::string& file) { return lower_case(file).ends_with(".sgf"); }

void for_each_record(const std::string& file, const std::function<void(const Json&)>& visit,
                     std::int64_t most) {
  if (!is_sgf(file))
    return for_each_line(
        file, [&](const std::string& line) { visit(parse_json_line(line)); }, most);
  const std::string bytes = read_file(file, 128 * kMegabyte);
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
