#include "core/options.hpp"

#include <stdexcept>

#include "core/support/spec.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

std::string checked_value(const Option& option, const std::string& label, std::string value) {
  if (option.kind == Option::Kind::Integer) {
    return std::to_string(read_integer(label, value, option.low, option.high));
  }
  if (option.kind == Option::Kind::Text) return value;
  if (const auto flag = parse_bool(value); flag && parse_bool(option.values.front())) {
    for (const std::string& choice : option.values) {
      if (parse_bool(choice) == flag) return choice;
    }
  }
  return option.values[read_choice(label, value, option.values)];
}

}  // namespace

Option Option::choice(std::string key, std::vector<std::string> values, std::string help) {
  return {std::move(key), std::move(help), Kind::Choice, std::move(values)};
}

Option Option::integer(std::string key, int fallback, int low, int high, std::string help) {
  std::vector<std::string> values{std::to_string(fallback)};
  if (low != fallback) values.push_back(std::to_string(low));
  if (high != fallback) values.push_back(std::to_string(high));
  return {std::move(key), std::move(help), Kind::Integer, std::move(values), low, high};
}

Option Option::text(std::string key, std::vector<std::string> examples, std::string help) {
  return {std::move(key), std::move(help), Kind::Text, std::move(examples)};
}

Option Option::max_turns() {
  return integer("max_turns", 200, 1, 10'000, "the game ends after this many turns");
}

GameOptions::GameOptions(const GameInfo& info, std::string_view text)
    : full_name_(info.name), game_(info.name) {
  SpecOptions given(info.name, text);
  char separator = ':';
  for (const Option& option : info.options) {
    std::string value = option.values.at(0);
    if (auto typed = given.take(option.key)) {
      value = checked_value(option, given.label(option.key), std::move(*typed));
    }
    if (value != option.values.front()) {
      full_name_ += std::exchange(separator, ',') + option.key + "=" + value;
    }
    values_.emplace_back(option.key, std::move(value));
  }
  given.finish();
}

const std::string& GameOptions::text(std::string_view key) const {
  for (const auto& [known, value] : values_) {
    if (known == key) return value;
  }
  throw std::logic_error(full_name_ + " reads an option it does not declare: " + std::string(key));
}

int GameOptions::integer(std::string_view key) const { return std::stoi(text(key)); }

int GameOptions::integer(std::string_view key, int low, int high) const {
  return static_cast<int>(read_integer(game_ + ": " + std::string(key), text(key), low, high));
}

double GameOptions::number(std::string_view key, double low, double high) const {
  return read_number(game_ + ": " + std::string(key), text(key), low, high);
}

}  // namespace orbital
