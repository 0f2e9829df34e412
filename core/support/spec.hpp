#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orbital {

/// Parses the `key=value,key=value` that follows a game's or a player's name.
class SpecOptions {
 public:
  /// `owner` names the game or player in errors. Keys are read in either case; none may repeat.
  SpecOptions(std::string owner, std::string_view text);

  /// Removes and returns a key's value.
  std::optional<std::string> take(const std::string& key);
  /// These work like `take`, and throw an InputError if the value is of another kind.
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t low, std::int64_t high);
  std::optional<double> number(const std::string& key, double low, double high);
  /// Removes the options whose keys start with `prefix`, and returns them without the prefix.
  std::map<std::string, std::string> take_all(const std::string& prefix);
  /// Returns the options not yet taken, in one order however they were typed.
  std::string rest() const;

  /// Returns the name that errors give to a key.
  std::string label(const std::string& key) const;
  /// Refuses any key that was not taken.
  void finish() const;

 private:
  std::string owner_;
  std::map<std::string, std::string> values_;
  std::vector<std::string> asked_;
};

}  // namespace orbital
