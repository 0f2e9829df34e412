#include "tools/web/game_text.hpp"

#include "core/record.hpp"
#include "core/record_files.hpp"
#include "core/sgf.hpp"
#include "core/support/files.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

Json first_record(const std::string& bytes, const Game& game) {
  const std::string text(trim(decode_text(bytes)));
  if (text.empty()) throw InputError("there is no game in it");
  if (text.starts_with('{')) {
    const std::string_view line =
        trim(std::string_view(text).substr(0, text.find_first_of("\r\n")));
    return parse_json(line.ends_with('}') ? line : text);
  }
  if (text.find('(') == std::string::npos) return record_of_line(text, &game);
  Json record;
  for_each_sgf_game(bytes, [&](const std::vector<SgfNode>& nodes) {
    record = record_of_sgf(nodes);
    return false;
  });
  return record;
}

}  // namespace

Json opened_game(const std::string& bytes, const Game& game) {
  const State state = read_state(first_record(bytes, game), &game);
  return game_record(state, state.result(), "", "");
}

}  // namespace orbital
