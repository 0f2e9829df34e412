#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

using Metadata = std::map<std::string, std::string>;

/// In place of a checksum, it says that another program has changed the file on purpose.
inline constexpr std::string_view kEdited = "edited";

/// A safetensors file of float32 or float16 tensors, whose metadata carries a format, a version and
/// a checksum.
struct TensorFile {
  struct Tensor {
    std::vector<std::int64_t> shape;
    std::vector<float> values;
    /// Whether the file holds it in float16, to which writing rounds it.
    bool is_half = false;
  };

  Metadata metadata;
  std::map<std::string, Tensor> tensors;

  /// These throw an InputError if the entry is missing, has another shape or is not finite.
  const std::string& text(const std::string& key) const;
  const std::vector<float>& values(const std::string& name,
                                   const std::vector<std::int64_t>& shape) const;
};

std::string to_safetensors(TensorFile file, const std::string& format, int version);

/// Throws an InputError that says whether the bytes are cut short, changed, newer than `version`,
/// or something else than `format`.
TensorFile from_safetensors(std::string_view bytes, const std::string& format, int version);

/// A file's bytes up to the end of its header, or enough of them to refuse it.
std::string read_safetensors_start(const Path& path);
/// The metadata of a file of `size` bytes, from those alone. It refuses what the header shows.
Metadata peek_safetensors(std::string_view start, std::size_t size, const std::string& format,
                          int version);

}  // namespace orbital
