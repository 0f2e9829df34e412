#include "core/sgf_syntax.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <iconv.h>

#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kMostValues = 200'000;

/// Before parsing, since in Shift JIS or Big5 a character's second byte can be `\` or `]`.
std::string as_utf8(std::string bytes) {
  if (std::string marked = decode_text(bytes); marked != bytes) return marked;
  const std::size_t given = bytes.find("CA[");
  const std::string name(given == std::string::npos
                             ? "ISO-8859-1"
                             : trim(bytes.substr(given + 3, bytes.find(']', given) - given - 3)));
  const iconv_t converter = ::iconv_open("UTF-8//IGNORE", name.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("the character set " + quote(name) + " is unknown");
  std::string text(3 * bytes.size(), 0);
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  // It also stops after each stretch in which it has dropped a byte.
  for (std::size_t before = 0; std::exchange(before, in_left) != in_left;)
    ::iconv(converter, &in, &in_left, &out, &out_left);
  ::iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

class SgfParser {
 public:
  explicit SgfParser(std::string text) : text_(std::move(text)) {}

  /// Passes over what stands between games, such as the headers of a mail.
  bool find_game() {
    for (; (at_ = text_.find('(', at_)) != std::string::npos; ++at_) {
      const std::size_t next = text_.find_first_not_of(" \t\r\n", at_ + 1);
      if (next != std::string::npos && text_[next] == ';') return true;
    }
    return false;
  }

  /// The first variation at each fork ends at the first `)`. What follows is only checked.
  std::vector<SgfNode> main_line() {
    std::vector<SgfNode> nodes;
    std::string name;
    bool is_main = true;
    bool name_has_value = false;
    int values = 0;
    for (int depth = 0; depth > 0 || nodes.empty();) {
      const auto c = static_cast<unsigned char>(next());
      if (c == '(' || c == ')') {
        depth += c == '(' ? 1 : -1;
        is_main = is_main && c == '(';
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
      } else {
        expect_space(c);
      }
      if (values > kMostValues) refuse("the game is too long");
    }
    return nodes;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("not valid SGF on line {}: {}",
                                 1 + std::count(text_.data(), text_.data() + at_, '\n'), cause));
  }

  void expect_space(unsigned char c) const {
    if (std::isspace(c) == 0)
      refuse(quote(std::string(1, static_cast<char>(c))) + " stands outside any value");
  }

  char next() {
    if (at_ == text_.size()) refuse("the file ends inside a game");
    return text_[at_++];
  }

  std::string value() {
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

  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace

void for_each_sgf_game(const std::string& bytes,
                       const std::function<bool(const std::vector<SgfNode>&)>& visit) {
  SgfParser parser(as_utf8(bytes));
  if (!parser.find_game()) throw InputError("it is not SGF: no game begins with '(;'");
  while (visit(parser.main_line()) && parser.find_game()) {
  }
}

std::string sgf_property(const std::string& name, const std::string& text) {
  return name + "[" + replace_all(replace_all(printable(text), "\\", "\\\\"), "]", "\\]") + "]";
}

}  // namespace orbital
