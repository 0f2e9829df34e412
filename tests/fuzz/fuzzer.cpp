#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const name = std::getenv("ORBITAL_FUZZ_TARGET");
  static const auto target = orbital::fuzz::targets().at(name != nullptr ? name : "");
  target(std::string(bytes, bytes + size));
  return 0;
}
