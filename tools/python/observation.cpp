#include <cstring>

#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

/// The table turns a byte into eight floats at once, with no branch on its content.
constexpr auto kFloatsOfByte = [] {
  std::array<std::array<float, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte)
    for_each_cell(byte, [&](int bit) { table[byte][bit] = 1; });
  return table;
}();

}  // namespace

std::vector<std::ptrdiff_t> observations_shape(const Layout& layout, std::size_t count) {
  return {static_cast<std::ptrdiff_t>(count), layout.plane_count(), layout.rows, layout.columns};
}

void write_observation(const std::uint64_t* words, const Layout& layout, float* out) {
  const int cells = layout.cells();
  const float* const end = out + layout.inputs();
  for (; out != end; out += cells) {
    for (int first = 0; first < cells; first += 64) {
      std::uint64_t bits = *words++;
      // A plane's last byte runs over into the next plane, which is written later.
      for (float* at = out + first; at < out + std::min(cells, first + 64); at += 8, bits >>= 8) {
        if (end - at >= 8) {
          std::memcpy(at, kFloatsOfByte[bits & 255].data(), 8 * sizeof(float));
        } else {
          std::copy_n(kFloatsOfByte[bits & 255].begin(), end - at, at);
        }
      }
    }
  }
}

}  // namespace orbital::python
