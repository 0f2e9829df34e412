#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/files.hpp"

namespace orbital {

using Metadata = std::map<std::string, std::string>;

/// A program that changes a file on purpose writes this in place of the checksum.
inline constexpr std::string_view kEdited = "edited";

/// The tensors are float32, float16 or bytes. The metadata carries a format, a version and a
/// checksum.
struct TensorFile {
  struct Tensor {
    std::vector<std::int64_t> shape;
    std::vector<float> values;
    /// Writing rounds the values to float16.
    bool is_half = false;
  };

  Metadata metadata;
  std::map<std::string, Tensor> tensors;
  /// These are stored as tensors of uint8.
  std::map<std::string, std::string> blobs{};

  /// These throw an InputError if the entry is missing, has another shape or is not finite.
  const std::string& text(const std::string& key) const;
  const std::vector<float>& values(const std::string& name,
                                   const std::vector<std::int64_t>& shape) const;
};

std::string to_safetensors(TensorFile file, const std::string& format, int version);

/// Throws an InputError that says whether the bytes are cut short, changed, newer than `version`,
/// or something else than `format`.
TensorFile from_safetensors(std::string_view bytes, const std::string& format, int version);

/// Reads to the end of the header, or far enough to refuse the file.
std::string read_safetensors_start(const Path& path);
/// Reads the metadata from the `start` of a file of `size` bytes. Throws if the header is bad.
Metadata peek_safetensors(std::string_view start, std::size_t size, const std::string& format,
                          int version);

}  // namespace orbital
