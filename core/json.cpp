#include "core/json.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace orbital {

Json parse_json(std::string_view text) {
  // Copying and printing a document recurse, so depth is bounded here, where all JSON comes in.
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 64) throw InputError("the JSON is nested more than 64 deep");
    return true;
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("not valid JSON at character {}: {}", error.byte, quote(text)));
  } catch (const Json::exception&) {
    throw InputError("a JSON number is out of range in " + quote(text));
  }
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double json_number(float number) {
  return parse_number(fmt::format("{}", number)).value_or(number);
}

}  // namespace orbital
