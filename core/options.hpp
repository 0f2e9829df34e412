#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace orbital {

/// Declares one option of a game, as in `neutron:size=7`.
struct Option {
  enum class Kind { Choice, Integer, Text };

  std::string key;
  std::string help;
  Kind kind = Kind::Text;
  /// The default comes first. A choice lists every value, and other kinds those that `check` tries.
  std::vector<std::string> values;
  int low = 0;
  int high = 0;

  static Option choice(std::string key, std::vector<std::string> values, std::string help);
  static Option integer(std::string key, int fallback, int low, int high, std::string help);
  /// Takes any text, so the game's constructor must refuse what is wrong.
  static Option text(std::string key, std::vector<std::string> examples, std::string help);
  static Option max_turns();
};

struct GameInfo {
  std::string name;
  std::string summary;
  std::vector<Option> options{};
  /// Raise it when the encoding or the actions change their meaning: models of another version are
  /// then refused instead of playing nonsense.
  int encoding_version = 1;
};

/// Holds a game's options, checked and with defaults filled in.
class GameOptions {
 public:
  /// `text` is what follows the colon in a game's name.
  GameOptions(const GameInfo& info, std::string_view text);

  const std::string& text(std::string_view key) const;
  int integer(std::string_view key) const;
  /// These read a text option, and throw an InputError unless it lies within the bounds.
  int integer(std::string_view key, int low, int high) const;
  double number(std::string_view key, double low, double high) const;
  bool flag(std::string_view key) const { return text(key) == "true"; }
  /// Gives the game's name, with the options that differ from their defaults.
  const std::string& full_name() const { return full_name_; }

 private:
  std::vector<std::pair<std::string, std::string>> values_;
  std::string full_name_;
  std::string game_;
};

}  // namespace orbital
