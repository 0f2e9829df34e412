#pragma once

#include <fmt/format.h>

#include "core/support/text.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {

/// Fills a request's fields from keyword arguments. None leaves a field as it is.
class Keywords {
 public:
  explicit Keywords(const py::dict& given) : left_(given.attr("copy")()) {}

  /// Removes a keyword, and returns its value unless that is None.
  std::optional<py::object> take(const char* name) {
    known_.emplace_back(name);
    py::object value = left_.attr("pop")(name, py::none());
    return value.is_none() ? std::nullopt : std::optional(std::move(value));
  }

  void flag(const char* name, bool& target) {
    if (const auto value = take(name)) target = read_bool(name, text_in(*value));
  }
  template <class Text>
  void text(const char* name, Text& target) {
    if (const auto value = take(name)) target = text_in(*value);
  }
  template <class Integer>
  void integer(const char* name, Integer& target, IntegerRange range) {
    if (const auto value = take(name))
      target = read_integer(name, text_in(*value), range.low, range.high);
  }

  /// Refuses any keyword that was not taken.
  void finish() const {
    if (left_.empty()) return;
    const auto name = left_.begin()->first.cast<std::string>();
    throw InputError(fmt::format("unknown option {}; {}", quote(name), suggestion(name, known_)));
  }

  /// Accepts a string, a path, a game or a number.
  static std::string text_in(const py::handle& value) {
    return py::module_::import("orbital._values").attr("word")(value).cast<std::string>();
  }

 private:
  py::dict left_;
  std::vector<std::string> known_;
};

}  // namespace orbital::python
