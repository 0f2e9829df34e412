#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/input_error.hpp"

namespace orbital {

/// Text that is copied from a web page or a word processor may have no-break spaces.
inline constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Splits at every `separator`, keeping empty pieces.
std::vector<std::string> split(std::string_view text, char separator);
/// Splits at runs of white space or of `also`.
std::vector<std::string> split_words(std::string_view text, std::string_view also = "");
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// Escapes control characters, so that the text cannot drive a terminal.
std::string printable(std::string_view text);

/// Quotes `text` as one word of a command that can be pasted into a shell.
std::string shell_word(std::string_view text);

/// Escapes a user's text as a CSV field that a spreadsheet will not take for a formula.
std::string csv_text(const std::string& text);

/// Reads `12`, `-0.5`, `1e-3` or `10_000` under any locale. The result is always finite.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
/// Reads true/false, yes/no or on/off, in either case.
std::optional<bool> parse_bool(std::string_view text);

struct IntegerRange {
  std::int64_t low;
  std::int64_t high;
};

/// The `read_` functions throw an InputError that names `what` and the values that would be right.
std::int64_t read_integer(std::string_view what, std::string_view text, std::int64_t low,
                          std::int64_t high);
double read_number(std::string_view what, std::string_view text, double low, double high);
bool read_bool(std::string_view what, std::string_view text);
/// Returns the index of `text` among `choices`, ignoring letter case.
int read_choice(std::string_view what, std::string_view text,
                const std::vector<std::string>& choices);

/// Returns the entry of `known` that `word` could be a misspelling of.
std::optional<std::string> close_word(std::string_view word, const std::vector<std::string>& known);
/// Returns "did you mean 'x'?" if one of `known` is close to `word`, or else lists them all.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace orbital
