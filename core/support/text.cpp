#include "core/support/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

constexpr std::string_view kSpace = " \t\r\n\f\v";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Drops a leading plus and underscores between digits, which `from_chars` does not take.
std::string plain_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool groups_digits = text[i] == '_' && i > 0 && i + 1 < text.size() &&
                               is_digit(text[i - 1]) && is_digit(text[i + 1]);
    if (!groups_digits) plain += text[i];
  }
  return plain;
}

template <class Number>
std::optional<Number> parse_whole_text(const std::string& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    text = text.substr(0, text.find_last_not_of(kSpace) + 1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

std::vector<std::string> split_words(std::string_view text, std::string_view also) {
  const std::string plain = replace_all(text, kNoBreakSpace, " ");
  const std::string separators = std::string(kSpace) + std::string(also);
  std::vector<std::string> words;
  for (std::size_t start = 0;
       (start = plain.find_first_not_of(separators, start)) != std::string::npos;) {
    start += words.emplace_back(plain.substr(start, plain.find_first_of(separators, start) - start))
                 .size();
  }
  return words;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 160;
  return "'" + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (printable(text) == text) return "'" + replace_all(text, "'", R"('\'')") + "'";
  return "$'" + replace_all(printable(replace_all(text, "\\", "\\\\")), "'", "\\'") + "'";
}

std::string csv_text(const std::string& text) {
  const std::string field =
      (text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + replace_all(text, "\"", "\"\"");
  return field.find_first_of(",;\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole_text<double>(plain_number(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (const auto exact = parse_whole_text<std::int64_t>(plain_number(text))) return exact;
  constexpr double kLargestExact = 0x1p53;
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) > kLargestExact) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*number);
}

std::optional<bool> parse_bool(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::int64_t read_integer(std::string_view what, std::string_view text, std::int64_t low,
                          std::int64_t high) {
  const auto number = parse_integer(text);
  if (number && *number >= low && *number <= high) return *number;
  throw InputError(
      fmt::format("{} must be a whole number from {} to {}, not {}", what, low, high, quote(text)));
}

double read_number(std::string_view what, std::string_view text, double low, double high) {
  const auto number = parse_number(text);
  if (number && *number >= low && *number <= high) return *number;
  const bool has_comma = text.find(',') != std::string_view::npos;
  throw InputError(fmt::format("{} must be a number from {} to {}, not {}{}", what, low, high,
                               quote(text), has_comma ? "; write a decimal point" : ""));
}

bool read_bool(std::string_view what, std::string_view text) {
  if (const auto value = parse_bool(text)) return *value;
  throw InputError(fmt::format("{} must be true or false, not {}", what, quote(text)));
}

int read_choice(std::string_view what, std::string_view text,
                const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower_case(trim(text)), lower_case);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw InputError(
      fmt::format("{} must be one of {}, not {}", what, join(choices, ", "), quote(text)));
}

std::optional<std::string> close_word(std::string_view word,
                                      const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& other) {
    return edit_distance(word.substr(0, 100), other);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest != known.end() && distance(*nearest) <= 2 ? std::optional(*nearest) : std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none";
  if (const auto close = close_word(word, known)) return fmt::format("did you mean '{}'?", *close);
  return "choose from " + join(known, ", ");
}

}  // namespace orbital
