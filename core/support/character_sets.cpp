#include "core/support/character_sets.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include "core/support/input_error.hpp"

namespace orbital {
namespace {

/// No character set needs more bytes of UTF-8 for one of its own.
constexpr std::size_t kMostGrowth = 3;

std::string& encoding_of_thread() {
  thread_local std::string character_set = kUtf8;
  return character_set;
}

icu::LocalUConverterPointer open_converter(const std::string& character_set) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(character_set.c_str(), &status));
  if (converter.isValid() != 0) return converter;
  throw InputError("the character set " + quote(character_set) + " is unknown");
}

/// Removes a byte-order mark, and returns the character set that it names, or else `unmarked`.
std::string take_mark(std::string_view& bytes, const std::string& unmarked) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<std::int32_t>(bytes.size()), &length, &status);
  bytes.remove_prefix(length);
  return marked != nullptr ? marked : unmarked;
}

}  // namespace

InputEncoding::InputEncoding(const std::string& character_set) : outer_(current()) {
  open_converter(character_set);
  encoding_of_thread() = character_set;
}

InputEncoding::~InputEncoding() { encoding_of_thread() = std::move(outer_); }

const std::string& InputEncoding::current() { return encoding_of_thread(); }

std::string marked_character_set(std::string_view bytes, const std::string& unmarked) {
  return take_mark(bytes, unmarked);
}

bool is_wide(const std::string& character_set) {
  return ucnv_getMinCharSize(open_converter(character_set).getAlias()) > 1;
}

std::string decode_text(std::string_view bytes, const std::string& unmarked, InvalidBytes invalid) {
  const std::string character_set = take_mark(bytes, unmarked);
  const icu::LocalUConverterPointer converter = open_converter(character_set);
  UErrorCode status = U_ZERO_ERROR;
  if (invalid == InvalidBytes::Refused) {
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
  }
  std::string text(std::min<std::size_t>(kMostGrowth * bytes.size(), INT32_MAX), 0);
  text.resize(ucnv_toAlgorithmic(UCNV_UTF8, converter.getAlias(), text.data(),
                                 static_cast<std::int32_t>(text.size()), bytes.data(),
                                 static_cast<std::int32_t>(bytes.size()), &status));
  if (U_SUCCESS(status) != 0) return text;
  throw InputError(fmt::format(
      "the text is not {}; name its character set with --encoding, such as Shift_JIS, GB18030, "
      "EUC-KR or windows-1252",
      character_set));
}

}  // namespace orbital
