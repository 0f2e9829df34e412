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
/// The same for a line of JSON Lines. It says so if the file is plain JSON instead.
Json parse_json_line(std::string_view line);

/// The value of a lower-case key, however the object writes it. Null if it is missing or null.
const Json* find_field(const Json& object, std::string_view key);

/// As `find_field`, but throws an InputError if the value is not text.
std::optional<std::string> text_field(const Json& object, std::string_view key);

/// One line of JSON. Bytes that are not UTF-8 are replaced rather than refused.
std::string json_line(const Json& json);

/// A float with the digits it has, without those that widening to double would invent.
double json_number(float number);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace orbital
