#include "core/records/sgf_syntax.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "core/support/character_sets.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kMostNodesAndValues = 1'000'000;
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Skips any text between games, such as the headers of a mail. Some programs leave out the root's
/// semicolon.
std::size_t start_of_game(std::string_view text, std::size_t from) {
  for (; (from = text.find('(', from)) != std::string_view::npos; ++from) {
    const std::size_t first = text.find_first_not_of(kBlanks, from + 1);
    const std::size_t after_name = text.find_first_not_of(kCapitals, first);
    if (after_name == std::string_view::npos) break;
    if (text[first] == ';' || (after_name > first && text[after_name] == '[')) return from;
  }
  return std::string_view::npos;
}

/// Finds `CA` before parsing, as a character's second byte can be `\` or `]` in Shift JIS or Big5.
std::string value_of_ca(std::string_view bytes) {
  const auto is_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_:.- ").find(static_cast<char>(c)) < 5;
  };
  for (std::size_t at = 1; (at = bytes.find("CA[", at)) != std::string_view::npos; ++at) {
    const std::size_t before = bytes.find_last_not_of(kBlanks, at - 1);
    const std::string_view name = bytes.substr(at + 3, bytes.find(']', at) - at - 3);
    if (before != std::string_view::npos && std::string_view("(;]").find(bytes[before]) < 3 &&
        std::ranges::all_of(name, is_name))
      return std::string(trim(name));
  }
  return "";
}

/// Readers need these first, and people expect them there.
constexpr std::array kLeadingProperties{"FF", "CA", "GM", "SZ", "KM", "RU",
                                        "PB", "PW", "RE", "B",  "W"};

std::string node_text(const GameNode& node) {
  std::vector<std::string> names;
  names.reserve(node.properties.size());
  for (const auto& [name, values] : node.properties) names.push_back(name);
  std::ranges::stable_sort(names, {}, [](const std::string& name) {
    return std::ranges::find(kLeadingProperties, name);
  });
  std::string text = ";";
  for (const std::string& name : names) {
    text += name;
    for (const std::string& value : node.properties.at(name))
      text.append("[").append(replace_all(replace_all(value, "\\", "\\\\"), "]", "\\]")) += ']';
  }
  return text;
}

/// Follows one of `(`, `)` and `;`, and returns the node that comes to be the current one.
int node_after(unsigned char mark, int node, std::vector<int>& forks, GameTree& tree) {
  if (mark == ';') return tree.add(node);
  if (mark == '(') return forks.emplace_back(node);
  const int fork = forks.back();
  forks.pop_back();
  return fork;
}

}  // namespace

bool holds_sgf(std::string_view text) { return start_of_game(text, 0) != std::string_view::npos; }

SgfReader::SgfReader(const std::string& bytes, const std::string& character_set,
                     const std::string& name) {
  if (marked_character_set(bytes, "").empty()) named_character_set_ = value_of_ca(bytes);
  // Editors cut comments in the middle of a character, which is no reason to refuse the game.
  text_ = named_character_set_.empty()
              ? decode_text(bytes, character_set)
              : decode_text(bytes, named_character_set_, InvalidBytes::Replaced);
  constexpr std::string_view kReplacement = "\uFFFD";
  if (text_.find(kReplacement) != std::string::npos && !named_character_set_.empty() &&
      bytes.find(kReplacement) == std::string::npos) {
    warn(fmt::format("{} has bytes that are not {}, as its CA says; they are replaced", name,
                     named_character_set_));
  }
  if (!holds_sgf(text_)) throw InputError("it is not SGF: no game begins with '(;'");
}

std::optional<GameTree> SgfReader::next_game() {
  const std::size_t start = at_ = start_of_game(text_, at_);
  if (start == std::string::npos) return std::nullopt;
  GameTree tree;
  std::vector<int> forks;
  int node = -1;
  bool is_in_node = false;
  std::string name;
  bool name_has_value = false;
  for (int parts = 0; !forks.empty() || tree.empty();) {
    const auto c = static_cast<unsigned char>(next());
    if (c == '(' || c == ')' || c == ';') {
      node = node_after(c, node, forks, tree);
      is_in_node = c == ';';
      name.clear();
      ++parts;
    } else if (c == '[') {
      if (name.empty()) refuse("a value has no property");
      if (!std::exchange(is_in_node, true)) node = tree.add(node);
      tree[node].properties[name].push_back(value());
      name_has_value = true;
      ++parts;
    } else if (std::isalpha(c) != 0) {
      if (std::exchange(name_has_value, false)) name.clear();
      name.append(std::isupper(c) != 0 ? 1 : 0, static_cast<char>(c));  // FF[3] has SiZe for SZ.
    } else if (std::isspace(c) == 0) {
      refuse(quote(std::string(1, static_cast<char>(c))) + " stands outside any value");
    }
    if (parts > kMostNodesAndValues)
      refuse(fmt::format("a game has more than the limit of {} nodes and values",
                         kMostNodesAndValues));
  }
  expect_same_character_set(tree, std::string_view(text_).substr(start, at_ - start));
  return tree;
}

void SgfReader::expect_same_character_set(const GameTree& game, std::string_view text) const {
  const auto plain = [](const std::string& name) {
    return join(split_words(lower_case(name), "-_"), "");
  };
  const std::optional<std::string> own = game.fact("CA");
  if (named_character_set_.empty() || !own || plain(*own) == plain(named_character_set_) ||
      std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }))
    return;
  refuse(fmt::format("this game is in {}, but an earlier one in {}; give each a file of its own",
                     quote(*own), quote(named_character_set_)));
}

void SgfReader::refuse(const std::string& cause) const {
  throw InputError(fmt::format("not valid SGF on line {}: {}",
                               1 + std::count(text_.data(), text_.data() + at_, '\n'), cause));
}

char SgfReader::next() {
  if (at_ == text_.size()) refuse("the file ends inside a game");
  return text_[at_++];
}

std::string SgfReader::value() {
  std::string text;
  for (char c = next(); c != ']'; c = next()) {
    const bool is_escaped = c == '\\';
    if (is_escaped) c = next();
    const bool breaks_line = c == '\n' || c == '\r';
    if (c == '\r' && text_[at_] == '\n') next();
    if (!breaks_line || !is_escaped) text += breaks_line ? '\n' : c;
  }
  return text;
}

std::string sgf_text(const GameTree& tree) {
  const auto begins_variation = [&](int node) {
    return node == 0 || tree[tree[node].parent].children.size() > 1;
  };
  std::string text;
  for (const int node : tree.preorder()) {
    text += (begins_variation(node) ? "(" : "") + node_text(tree[node]);
    for (int ended = tree[node].children.empty() ? node : -1; ended >= 0;) {
      if (begins_variation(ended)) text += ')';
      const int parent = tree[ended].parent;
      ended = parent >= 0 && tree[parent].children.back() == ended ? parent : -1;
    }
  }
  return text;
}

}  // namespace orbital
