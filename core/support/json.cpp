#include "core/support/json.hpp"

#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {

namespace {

/// Depth is limited because copying and printing a document recurse.
constexpr std::size_t kDeepest = 64;
/// Keys keep their order, so finding one takes linear time.
constexpr std::size_t kMostKeys = 4096;
/// A value of two bytes takes up to a hundred in memory.
constexpr int kMostValues = 1'000'000;

/// Reads a text without building anything, and refuses what is ambiguous or beyond the limits.
class JsonCheck final : public nlohmann::json_sax<Json> {
 public:
  explicit JsonCheck(std::string_view text) : text_(text) {}

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second)
      throw InputError("the key " + quote(name) + " is given twice");
    if (keys_.back().size() > kMostKeys) {
      throw InputError(fmt::format("a JSON object has more than {} keys", kMostKeys));
    }
    return true;
  }

  bool parse_error(std::size_t place, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (dynamic_cast<const Json::out_of_range*>(&error) != nullptr) {
      throw InputError("a JSON number is out of range in " + quote(text_));
    }
    throw InputError(fmt::format("not valid JSON at character {}{}: {}", place,
                                 lookalike_hint(place), quote(text_)));
  }

 private:
  /// Names a character that looks valid but is not.
  std::string_view lookalike_hint(std::size_t place) const {
    const std::string_view rest =
        text_.substr(std::clamp<std::size_t>(place, 1, text_.size() + 1) - 1);
    if (rest.starts_with(kNoBreakSpace)) return ", a no-break space";
    return rest.starts_with("“") || rest.starts_with("”") ? ", a curly quote" : "";
  }

  bool count() {
    if (++values_ <= kMostValues) return true;
    throw InputError(fmt::format("the JSON has more than {} values", kMostValues));
  }

  bool enter() {
    if (keys_.size() == kDeepest)
      throw InputError(fmt::format("the JSON is nested more than {} deep", kDeepest));
    keys_.emplace_back();
    return count();
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  int values_ = 0;
  /// Holds the keys seen so far in each object or list that is open.
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text) {
  JsonCheck check(text);
  Json::sax_parse(text, &check);
  return Json::parse(text);
}

Json parse_json_line(std::string_view line) {
  if (line.starts_with('[')) {
    throw InputError(
        "this is a JSON array, but JSON Lines has one object on each line; `jq -c '.[]'` converts "
        "it");
  }
  if (line == "{") {
    throw InputError(
        "this object spans lines, but JSON Lines has one on each line; `jq -c .` converts it");
  }
  return parse_json(line);
}

const Json* find_field(const Json& object, std::string_view key) {
  if (!object.is_object()) return nullptr;
  const Json* found = nullptr;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (lower_case(trim(name)) != key) continue;
    if (found != nullptr) throw InputError("the key " + quote(name) + " is given twice");
    found = &value;
  }
  return found == nullptr || found->is_null() ? nullptr : found;
}

std::optional<std::string> text_field(const Json& object, std::string_view key) {
  const Json* value = find_field(object, key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) {
    throw InputError(fmt::format("\"{}\" must be text, not {}", key, quote(json_line(*value))));
  }
  return value->get<std::string>();
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double json_number(float number) {
  return parse_number(fmt::format("{}", number)).value_or(number);
}

}  // namespace orbital
