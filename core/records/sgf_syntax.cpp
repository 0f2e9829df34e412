#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "core/records/sgf.hpp"
#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kMostNodesAndValues = 200'000;

/// Decoding precedes parsing, as a character's second byte can be `\` or `]` in Shift JIS or Big5.
std::string as_utf8(std::string bytes) {
  if (std::string marked = decode_text(bytes); marked != bytes) return marked;
  const std::size_t given = bytes.find("CA[");
  if (given == std::string::npos) return to_utf8(std::move(bytes), "ISO-8859-1");
  const std::string name(trim(bytes.substr(given + 3, bytes.find(']', given) - given - 3)));
  // Editors cut comments in the middle of a character, which is no reason to refuse the game.
  return lower_case(name) == "utf-8" ? bytes : to_utf8(std::move(bytes), name);
}

}  // namespace

SgfReader::SgfReader(const std::string& bytes) : text_(as_utf8(bytes)) {
  if (!find_game()) throw InputError("it is not SGF: no game begins with '(;'");
}

/// Skips any text between games, such as the headers of a mail.
bool SgfReader::find_game() {
  for (; (at_ = text_.find('(', at_)) != std::string::npos; ++at_) {
    const std::size_t next = text_.find_first_not_of(" \t\r\n", at_ + 1);
    if (next != std::string::npos && text_[next] == ';') return true;
  }
  return false;
}

/// The main line ends at the first `)`. The variations after it are only checked.
std::optional<std::vector<SgfNode>> SgfReader::next_main_line() {
  if (!find_game()) return std::nullopt;
  std::vector<SgfNode> nodes;
  std::string name;
  bool is_main = true;
  bool name_has_value = false;
  int values = 0;
  for (int depth = 0; depth > 0 || nodes.empty();) {
    const auto c = static_cast<unsigned char>(next());
    if (c == '(' || c == ')') {
      depth += c == '(' ? 1 : -1;
      is_main &= c == '(';
    } else if (c == ';') {
      if (is_main) nodes.emplace_back();
      values += static_cast<int>(is_main);
      name.clear();
    } else if (c == '[') {
      if (name.empty()) refuse("a value has no property");
      std::string text = value();
      if (is_main) nodes.back()[name].push_back(std::move(text));
      values += static_cast<int>(is_main);
      name_has_value = true;
    } else if (std::isalpha(c) != 0) {
      if (std::exchange(name_has_value, false)) name.clear();
      if (std::isupper(c) != 0) name += static_cast<char>(c);  // FF[3] writes SiZe for SZ.
    } else if (std::isspace(c) == 0) {
      refuse(quote(std::string(1, static_cast<char>(c))) + " stands outside any value");
    }
    if (values > kMostNodesAndValues)
      refuse(fmt::format("a game has more than the limit of {} nodes and values",
                         kMostNodesAndValues));
  }
  return nodes;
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
    if (!breaks_line || !is_escaped) text += breaks_line ? ' ' : c;
  }
  return text;
}

std::string sgf_property(const std::string& name, const std::string& text) {
  return name + "[" + replace_all(replace_all(printable(text), "\\", "\\\\"), "]", "\\]") + "]";
}

}  // namespace orbital
