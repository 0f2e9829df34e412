#pragma once

#include <cstddef>
#include <vector>

#include "core/encoding.hpp"

namespace orbital::python {

/// The shape is [count, plane, row, column].
std::vector<std::ptrdiff_t> observations_shape(const Layout& layout, std::size_t count);

/// Writes a 0 or a 1 for each of the layout's inputs, from an `Encoding`'s words.
void write_observation(const std::uint64_t* words, const Layout& layout, float* out);

}  // namespace orbital::python
