#include "core/records/othello_archives.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/sgf.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr std::size_t kWthorHeader = 16;
constexpr std::size_t kWthorGame = 68;
constexpr std::size_t kLargestWthor = 128 * kMegabyte;
constexpr int kOthelloCells = 64;

GameTree othello_tree() {
  GameTree tree;
  tree.add(-1, {.properties = {{"GM", {"2"}}}});
  return tree;
}

/// Returns the value of `RE`, or nothing for a word that is no result. Black's score comes first.
std::optional<std::string> result_in_pgn(const std::string& word) {
  if (word == "*") return "?";
  if (word == "1/2-1/2") return "0";
  if (word == "1-0" || word == "0-1") return word == "1-0" ? "B+" : "W+";
  const auto score = parse_score(word);
  return score ? std::optional(sgf_result_of_score(*score)) : std::nullopt;
}

/// Adds the steps of a word such as `12.F5!?`, and returns the last node.
int add_pgn_steps(GameTree& tree, int node, std::string word) {
  std::string marks = word.starts_with('$') ? word : "";
  if (marks.empty()) marks = word.substr(word.find_last_not_of("!?") + 1);
  word.resize(word.size() - marks.size());
  for (const std::string& step : steps_of_transcript({word}))
    node = tree.add(node, {names_pass(step) ? "pass" : lower_case(step)});
  if (!marks.empty()) tree[node].properties["Annotation"].push_back(marks);
  return node;
}

std::size_t number_at(std::string_view bytes, std::size_t at) {
  return static_cast<unsigned char>(bytes[at]) + 256U * static_cast<unsigned char>(bytes[at + 1]);
}

/// The format fixes the character set of these lists.
std::vector<std::string> wthor_names(const Path& games, const std::string& file,
                                     std::size_t width) {
  std::vector<std::string> names;
  for (const std::string& spelling : {file, lower_case(file)}) {
    const Path path = Path(games).replace_filename(spelling);
    if (std::error_code ignored; games.empty() || !names.empty() || !is_regular_file(path, ignored))
      continue;
    const std::string bytes = read_file(path, kLargestWthor);
    for (std::size_t at = kWthorHeader; at + width <= bytes.size(); at += width) {
      const std::string name = bytes.substr(at, width);
      names.emplace_back(trim(decode_text(name.substr(0, name.find('\0')), "ISO-8859-1")));
    }
  }
  return names;
}

}  // namespace

bool starts_as_pgn(std::string_view text) {
  const std::vector<std::string> words = split_words(text.substr(0, text.find('"') + 1), "\"");
  return words.size() == 1 && words[0].size() > 1 && words[0][0] == '[' &&
         std::ranges::all_of(words[0].substr(1),
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

void PgnReader::refuse(const std::string& cause) const {
  throw InputError(fmt::format("not valid PGN on line {}: {}",
                               1 + std::count(text_.data(), text_.data() + at_, '\n'), cause));
}

char PgnReader::peek() {
  at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
  return text_[at_];
}

/// Skips the opening character, and the closing one too.
std::string PgnReader::take_until(char end) {
  const std::size_t first = at_ + 1;
  std::size_t last = end == '\n' ? std::min(text_.find_first_of("\r\n", first), text_.size())
                                 : text_.find(end, first);
  while (end == '"' && last != std::string::npos && text_[last - 1] == '\\')
    last = text_.find(end, last + 1);
  if (last == std::string::npos) refuse(quote(std::string(1, text_[at_])) + " is never closed");
  at_ = std::min(last + 1, text_.size());
  return text_.substr(first, last - first);
}

void PgnReader::read_tag(GameNode& root) {
  static const std::map<std::string, std::string> sgf_names{
      {"Black", "PB"}, {"White", "PW"}, {"Event", "EV"}, {"Date", "DT"},
      {"Site", "PC"},  {"Round", "RO"}, {"Result", "RE"}};
  const std::string tag(trim(take_until('"')));
  --at_;
  std::string value = replace_all(replace_all(take_until('"'), "\\\"", "\""), "\\\\", "\\");
  if (peek() != ']') refuse("the tag " + quote(tag) + " does not end after its value");
  ++at_;
  if (tag == "FEN") refuse("Orbital reads only games from Othello's start, but this has a FEN");
  if (tag == "Result") value = result_in_pgn(value).value_or(value);
  root.properties[sgf_names.contains(tag) ? sgf_names.at(tag) : tag] = {value};
}

void PgnReader::read_moves(GameTree& tree) {
  std::vector<int> forks;
  for (int node = 0; peek() != 0 && peek() != '[';) {
    const char c = peek();
    if (c == '{' || c == ';') {
      std::string& comment = tree[node].comment;
      comment.append(comment.empty() ? "" : "\n").append(trim(take_until(c == '{' ? '}' : '\n')));
    } else if (c == '(' && node > 0) {
      // A variation replaces the step before it.
      node = tree[forks.emplace_back(node)].parent;
      ++at_;
    } else if (c == ')' && !forks.empty()) {
      node = forks.back();
      forks.pop_back();
      ++at_;
    } else {
      const std::string word = text_.substr(at_, text_.find_first_of(" \t\r\n(){;[", at_) - at_);
      if (word.empty()) refuse(quote(std::string(1, c)) + " has no step to follow");
      at_ += word.size();
      const std::optional<std::string> result = result_in_pgn(word);
      if (!result) node = add_pgn_steps(tree, node, word);
      if (result) tree[0].properties.emplace("RE", std::vector{*result});
      if (result && forks.empty()) return;
    }
  }
  if (!forks.empty()) refuse("a variation is never closed");
}

std::optional<GameTree> PgnReader::next_game() {
  if (peek() == 0) return std::nullopt;
  GameTree tree = othello_tree();
  // A game without steps ends at the blank line after its tags.
  for (std::size_t end = at_; peek() == '['; end = at_) {
    if (std::count(text_.data() + end, text_.data() + at_, '\n') > 1 && tree.fact("RE"))
      return tree;
    read_tag(tree[0]);
  }
  read_moves(tree);
  return tree;
}

// The header begins with the century in which the file was made.
bool starts_as_wthor(std::string_view bytes) {
  return bytes.size() >= kWthorHeader && bytes[0] >= 19 && bytes[0] <= 21;
}

WthorReader::WthorReader(LineReader& input)
    : bytes_(input.rest(kLargestWthor)),
      players_(wthor_names(input.file(), "WTHOR.JOU", 20)),
      tournaments_(wthor_names(input.file(), "WTHOR.TRN", 26)),
      at_(kWthorHeader) {
  constexpr std::size_t kNamesAt = 8;
  constexpr std::size_t kSizeAt = 12;
  constexpr std::size_t kKindAt = 13;
  if (bytes_.size() < kWthorHeader || number_at(bytes_, kNamesAt) != 0 || bytes_[kKindAt] != 0)
    throw InputError("it is not one of WTHOR's files of games, whose names end in .wtb");
  if (bytes_[kSizeAt] != 0 && bytes_[kSizeAt] != 8) throw InputError("its board is not 8 by 8");
}

// A game has its tournament, Black, White, Black's discs, Black's discs with perfect play, and then
// a byte for each step: 10 times the row, plus the column.
std::optional<GameTree> WthorReader::next_game() {
  constexpr std::size_t kYearAt = 10;
  if (at_ == bytes_.size()) return std::nullopt;
  const std::string_view game = std::string_view(bytes_).substr(at_, kWthorGame);
  if (game.size() < kWthorGame) throw InputError("the file ends inside a game");
  at_ += kWthorGame;
  const auto name = [&](const std::vector<std::string>& names, std::size_t at, const char* kind) {
    const std::size_t number = number_at(game, at);
    return std::vector{number < names.size() ? names[number] : fmt::format("{} {}", kind, number)};
  };
  const int discs = static_cast<unsigned char>(game[6]);
  GameTree tree = othello_tree();
  tree[0].properties.insert({{"EV", name(tournaments_, 0, "tournament")},
                             {"PB", name(players_, 2, "player")},
                             {"PW", name(players_, 4, "player")},
                             {"DT", {std::to_string(number_at(bytes_, kYearAt))}},
                             {"RE", {sgf_result_of_score({discs, kOthelloCells - discs})}}});
  for (int node = 0; const unsigned char step : game.substr(8)) {
    if (step != 0)
      node =
          tree.add(node, {fmt::format("{}{}", static_cast<char>('a' - 1 + step % 10), step / 10)});
  }
  return tree;
}

}  // namespace orbital
