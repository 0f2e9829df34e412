#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace orbital {

/// Keeps keys in the order they were added, which reads better.
using Json = nlohmann::ordered_json;

/// Throws an InputError if the text is not JSON, repeats a key, or is beyond the limits in
/// docs/formats.md.
Json parse_json(std::string_view text);
/// Parses a line of JSON Lines as `parse_json` does. The error says if the file is plain JSON.
Json parse_json_line(std::string_view line);

/// Finds the lower-case `key` in any letter case. Returns null if it is missing or null.
const Json* find_field(const Json& object, std::string_view key);

/// Works like `find_field`, but throws an InputError if the value is not text.
std::optional<std::string> text_field(const Json& object, std::string_view key);

/// Bytes that are not UTF-8 are replaced rather than refused.
std::string json_line(const Json& json);

/// Widens a float without the extra digits that a plain conversion to double would print.
double json_number(float number);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace orbital
