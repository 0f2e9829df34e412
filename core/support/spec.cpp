#include "core/support/spec.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"

namespace orbital {

SpecOptions::SpecOptions(std::string owner, std::string_view text) : owner_(std::move(owner)) {
  if (trim(text).empty()) return;
  for (const std::string& option : split(text, ',')) {
    const std::size_t equals = option.find('=');
    if (equals == std::string::npos) {
      throw InputError(
          fmt::format("{}: write options as key=value,key=value, not {}", owner_, quote(text)));
    }
    const std::string key = lower_case(trim(option.substr(0, equals)));
    if (!values_.emplace(key, trim(option.substr(equals + 1))).second) {
      throw InputError(fmt::format("{}: option {} is given twice", owner_, quote(key)));
    }
  }
}

std::optional<std::string> SpecOptions::take(const std::string& key) {
  asked_.push_back(key);
  auto entry = values_.extract(key);
  if (entry.empty()) return std::nullopt;
  return std::move(entry.mapped());
}

std::optional<std::int64_t> SpecOptions::integer(const std::string& key, std::int64_t low,
                                                 std::int64_t high) {
  const auto text = take(key);
  return text ? std::optional(read_integer(label(key), *text, low, high)) : std::nullopt;
}

std::optional<double> SpecOptions::number(const std::string& key, double low, double high) {
  const auto text = take(key);
  return text ? std::optional(read_number(label(key), *text, low, high)) : std::nullopt;
}

std::map<std::string, std::string> SpecOptions::take_all(const std::string& prefix) {
  std::map<std::string, std::string> taken;
  for (const auto& [key, value] : values_) {
    if (key.starts_with(prefix)) taken.emplace(key.substr(prefix.size()), value);
  }
  for (const auto& [key, value] : taken) values_.erase(prefix + key);
  return taken;
}

std::string SpecOptions::rest() const {
  std::string text;
  for (const auto& [key, value] : values_) text += fmt::format("{}={},", key, value);
  return text;
}

std::string SpecOptions::label(const std::string& key) const { return owner_ + ": " + key; }

void SpecOptions::finish() const {
  if (values_.empty()) return;
  const std::string& key = values_.begin()->first;
  throw InputError(
      fmt::format("{} has no option {}; {}", owner_, quote(key), suggestion(key, asked_)));
}

}  // namespace orbital
