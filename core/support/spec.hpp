#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orbital {

/// The `key=value,key=value` that follows a game's or a player's name.
class SpecOptions {
 public:
  /// `owner` names the game or player in errors. Keys are read in either case; none may repeat.
  SpecOptions(std::string owner, std::string_view text);

  /// Removes and returns a key's value.
  std::optional<std::string> take(const std::string& key);
  /// Removes and returns those whose keys start so, by the rest of the key.
  std::map<std::string, std::string> take_all(const std::string& prefix);
  /// Those not yet taken, in one order however they were typed.
  std::string rest() const;

  /// How errors name a key.
  std::string label(const std::string& key) const;
  /// Refuses any key that was not taken.
  void finish() const;

 private:
  std::string owner_;
  std::map<std::string, std::string> values_;
  std::vector<std::string> asked_;
};

}  // namespace orbital
