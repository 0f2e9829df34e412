#pragma once

#include <string>
#include <string_view>

namespace orbital {

inline constexpr const char* kUtf8 = "UTF-8";

/// While this object lives, its thread reads those of a user's files that name no character set in
/// the given one. Throws an InputError if that is unknown.
class InputEncoding {
 public:
  explicit InputEncoding(const std::string& character_set);
  InputEncoding(const InputEncoding&) = delete;
  InputEncoding& operator=(const InputEncoding&) = delete;
  ~InputEncoding();

  static const std::string& current();

 private:
  std::string outer_;
};

/// Returns the character set that a byte-order mark names, or else `unmarked`.
std::string marked_character_set(std::string_view bytes, const std::string& unmarked);

/// Tells whether ASCII takes more than a byte in the character set, as in UTF-16.
bool is_wide(const std::string& character_set);

enum class InvalidBytes { Refused, Replaced };

/// Converts to UTF-8 from the character set that a byte-order mark names, or else from `unmarked`.
/// Throws an InputError if that is unknown, or if it refuses a byte.
std::string decode_text(std::string_view bytes, const std::string& unmarked = kUtf8,
                        InvalidBytes invalid = InvalidBytes::Refused);

}  // namespace orbital
